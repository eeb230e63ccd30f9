import logging
import re

_TOKEN = re.compile(r"((?:/|%2F)(?:link|join)(?:/|%2F))[\w-]+", re.IGNORECASE)


class WithoutTokens(logging.Formatter):
    """A link's token is as good as a password, and Django logs the paths of failed requests."""

    def format(self, record: logging.LogRecord) -> str:
        if record.levelno < logging.ERROR:
            # A refusal such as a 403 needs its one line, not a traceback.
            record = logging.makeLogRecord({**record.__dict__, "exc_info": None, "exc_text": None})
        return _TOKEN.sub(r"\1…", super().format(record))
