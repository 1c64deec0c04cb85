"""Learning that needs no core."""
