"""What the shares of all games have in common: quotes, rows and the chat around them.

Every pattern here is bounded or anchored, so that the time is linear in the text.
"""

import re
from collections.abc import Iterator

GAP = r"[\s*_|`~]"
"""A pattern for a space or a mark of Discord's formatting."""
QUOTE_LEFT_OUT = "#0"
"""Stands for a quote. It looks like another game's header, so no rows are read across it."""

_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_QUOTE = re.compile(r"^[ \t]*(?:>>>(?=[\s\w#🙂])(?s:.*)|>+(?=[\s#🙂]|\w\w).*)", re.M)
# A phone writes a reaction as `Laughed at “…”`. A Strands theme has its own quotation marks.
_REACTION = re.compile(
    r'[^\n\d“"„«]{1,41}+\n?(?<=.\s)'
    r'(?:“(?:[^“”]|“[^“”]*+”)*+”|„(?:[^“]|“[^“”\n]*+”)*+“|«[^»]*+»|"[^"]*+")'
)

_SQUARES = {
    **dict.fromkeys(("black", "white", "grey", "gray"), "⬛"),
    **dict(
        zip(("yellow", "blue", "green", "orange", "purple", "red"), "🟨🟦🟩🟧🟪🟥", strict=True)
    ),
}
_DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_EMOJI = {
    **_SQUARES,
    **{name: f"{digit}\u20e3" for digit, name in enumerate(_DIGITS, 1)},
    "keycap_ten": "🔟",
    "clock11": "🕚",
    "clock12": "🕛",
    "clock1": "🕐",
    "blue_circle": "🔵",
    "yellow_circle": "🟡",
    "green_circle": "🟢",
    "red_circle": "🔴",
    "bulb": "💡",
    "candle": "🕯",
    "tada": "🎉",
}
# Discord's and Slack's names for emoji, then the lettered tiles of the Wordle app's /status.
_SHORTCODE = re.compile(
    rf":(?:large_)?({'|'.join(_EMOJI)})(?:(?:_large)?_square)?:"
    rf"|<?:[a-z]({'|'.join(_SQUARES)}):(?:\d{{1,20}}>)?"
)

_LOOK_BACK = 60
_ARCHIVE = re.compile(r"(?:\barchive\b.{0,25}\d{4}|^\W*archive)\W*\Z", re.I | re.M)
_WORD_BEFORE = re.compile(r"\b([^\W\d_][\w'’]*)[ \xa0]{0,3}\Z")
_VARIANTS = frozenset(
    {"not", "anti", "reverse", "custom", "unlimited", "bonus", "practice", "sports"}
)
_CHAT_WORD = re.compile(
    "a|and|my|the|nyt|today.?s?|yesterday.?s?|morning|finally|phew|whew|ugh|oof|wow|yay|yes|lol|ok"
    "|tough|tricky|nice|good|great|lucky|brutal|nasty|another|first|mine|me|score|results?|edit"
    "|forgot|late|also|again|oops|ouch|yikes|(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    re.I,
)
_OWN_CLAIM = re.compile(r"(?:^|\bi |[.!,] )(?:just |finally )?(?:got|did|solved) \Z", re.I | re.M)
_QUESTION = re.compile(r"[ !]{0,3}\?")
_LABEL = re.compile(r"(?:\b([^\W\d_]\w*)[^\w\n.!?,]{0,6}(?::| [-–—=→])|<@!?\d+>)[^\w\n()]{0,6}\Z")
_HEADING = re.compile(r"\d|\w\.\w|dle\b|connections|strands", re.I)
_GAPS = re.compile(f"{GAP}*")


def own_text(text: str) -> str:
    """Return a message without its quotes and invisible marks, and with named emoji drawn."""
    text = _INVISIBLE.sub("", text)
    if reaction := _REACTION.match(text):
        text = QUOTE_LEFT_OUT + text[reaction.end() :]
    if ">" in text:
        text = _QUOTE.sub(QUOTE_LEFT_OUT, text)
    return _SHORTCODE.sub(lambda code: _EMOJI[code[1] or code[2]], text) if ":" in text else text


def word_before(header: re.Match[str]) -> str:
    """Return the word just before a header on its line, with or without a space between."""
    word = _WORD_BEFORE.search(text_before(header))
    return word[1] if word else ""


def text_before(header: re.Match[str]) -> str:
    """Return the few words that lead up to a header."""
    return header.string[max(0, header.start() - _LOOK_BACK) : header.start()]


def is_chat_word(word: str) -> bool:
    """Say whether this is a word that people put before their own share."""
    return _CHAT_WORD.fullmatch(word) is not None


def is_daily(header: re.Match[str]) -> bool:
    """Say whether nothing before a header makes it an archive game or a variant."""
    if not header.start():
        return True
    return not (_ARCHIVE.search(text_before(header)) or word_before(header).lower() in _VARIANTS)


def is_talk(header: re.Match[str]) -> bool:
    """Say whether a header is asked about, struck out, or part of a sentence."""
    before, word = text_before(header), word_before(header)
    if _QUESTION.match(header.string, header.end()) or "~~" in before[-2:] + header[0]:
        return True
    return bool(word) and not is_chat_word(word) and not _OWN_CLAIM.search(before)


def is_labelled(header: re.Match[str]) -> bool:
    """Say whether a header follows what may be someone's name, as in `Ann: Wordle 1,234 3/6`."""
    label = _LABEL.search(text_before(header)) if header.start() else None
    return label is not None and not (label[1] and (label[1].islower() or is_chat_word(label[1])))


def rows_under(body: str, row: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Yield the rows that follow a header, one or several to a line.

    Chat may come before the first row, and after a row on its line. The rows end at the first
    line of chat below them, and never start after what may be another game's header.
    """
    started = False
    for number, line in enumerate(body.splitlines()):
        if whole := row.fullmatch(line):  # as nearly all are
            started = True
            yield whole
            continue
        start = place = _after_gap(line, 0)
        while found := row.match(line, place):
            yield found
            place, started = _after_gap(line, found.end()), True
        if place == start < len(line) and (started or (number and _HEADING.search(line))):
            return


def _after_gap(line: str, place: int) -> int:
    gap = _GAPS.match(line, place)
    return gap.end() if gap else place
