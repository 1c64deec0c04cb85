"""From labelled wells to a fit."""
