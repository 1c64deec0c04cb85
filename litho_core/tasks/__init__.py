"""One file for each thing a user does. The dashboard, the command line and the Python API all come here."""
