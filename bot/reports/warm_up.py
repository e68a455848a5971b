"""Loading what the first replies would otherwise wait for."""

from datetime import datetime

from bot.reports.words.opener import opener_report
from bot.reports.words.word import word_report


def warm_up(now: datetime) -> None:
    from bot.reports.charts.page import Page

    Page("Birdie", "fonts").png()
    opener_report()
    word_report(None, now, texts=["eagle"], answers={})
