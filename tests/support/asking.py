"""Questions put to a record made in memory, and their replies as a member would read them."""

from bot.discord_app.ui.embeds import render
from bot.model.facts import Person
from bot.reports.asking import Asking, answer
from bot.reports.reply import Button, Table


def member(record, name):
    player = record.find(name)
    return Person(player.key, player.name)


def ask(question, record, database, now, **setting):
    """Ask as the host at the terminal, unless `asker`, `admin` or `public` say otherwise."""
    asking = Asking(database, record.group, now, **({"admin": not setting} | setting))
    asking.record = record
    return answer(question, asking)


def words(reply):
    embed = render(reply, chart=False).embed
    text = "\n".join(filter(None, [embed.title, embed.description, embed.footer.text]))
    return text.replace("```\n", "").replace("\n```", "").replace("**", "")


def buttons(reply):
    return {each.label: each for each in reply.actions if isinstance(each, Button)}


def assert_fits_a_phone(reply):
    text = words(reply)
    assert len(text.splitlines()) <= 20, text
    assert len(text.split()) <= 110, text
    for table in (block for block in reply.blocks if isinstance(block, Table)):
        columns = zip(table.columns, *table.rows, strict=True)
        assert sum(max(map(len, column)) + 1 for column in columns) <= 33, text
