"""What a button or a command does. A page and a command that do the same thing call the same task."""
