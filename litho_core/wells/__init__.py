"""The domain: wells, curves, units, intervals, classes, and the settings laid over them."""
