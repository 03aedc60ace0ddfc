"""The one error that unusable data raise."""


class DataError(ValueError):
    """The data cannot be used as they are. The message names the cause and the way out."""
