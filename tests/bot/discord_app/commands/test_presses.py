from dataclasses import dataclass

import discord
import pytest

from bot.discord_app.ui.components import decode, encode, view_of
from bot.model.errors import UserError
from bot.reports.asking import report
from bot.reports.questions.base import Question, TypedQuestion, Who
from bot.reports.reply import Button, Menu, Option, Reply
from tests.bot.discord_app.conftest import text_of


@dataclass(frozen=True)
class Count(Question):
    code = "test-count"
    number: int = 0
    who: Who = None


@dataclass(frozen=True)
class Secret(Question):
    code = "test-secret"
    admin_only = True


@dataclass(frozen=True)
class Echo(TypedQuestion):
    code, title, prompt = "test-echo", "Echo", "Say something"


def actions(number=0):
    return [
        Button("More", Count(number + 1)),
        Button("Post", Count(number), post=True),
        Button("Secret", Secret()),
        Button("Say", Echo()),
        Menu("Jump", [Option("Nine", Count(9))]),
    ]


@report.register
def _count(question: Count, asking):
    title = f"Count {question.number} for {asking.asker.name}, public {asking.public}"
    return Reply(title, [], actions=actions(question.number))


@report.register
def _secret(question: Secret, asking):
    return Reply("The secret", [])


@report.register
def _echo(question: Echo, asking):
    return Reply(f"You said {question.text}", [], actions=actions())


@pytest.fixture
async def posted(club):
    await club.env.bot.get_channel(club.channel.id).send("Board", view=view_of(actions()))
    return club.channel.last_message


async def test_a_press_on_a_public_reply_is_answered_in_private_then_in_place(club, posted):
    private = (await club.ann.click(posted, label="More")).response
    assert private.ephemeral
    assert text_of(private) == "Count 1 for Ann, public False"
    assert club.channel.last_message.content == "Board"

    changed = (await club.ann.click(private, label="More")).response
    assert (changed.id, text_of(changed)) == (private.id, "Count 2 for Ann, public False")

    shared = (await club.ann.click(changed, label="Post")).response
    assert not shared.ephemeral
    assert text_of(shared) == "Count 2 for Ann, public True"


async def test_a_double_press_posts_once(club, posted):
    async def posts(member):
        return not (await member.click(posted, label="Post")).response.ephemeral

    assert [await posts(each) for each in (club.ann, club.ann, club.admin)] == [True, False, True]
    await club.env.advance_time(31)
    assert await posts(club.ann)


async def test_menus_and_boxes_outlive_a_restart(club, posted, make_bot):
    shown = await club.ann.click(posted, label="Say")
    await club.env.restart_bot(make_bot())
    assert text_of((await club.ann.submit_modal(shown, {"text": "hi"})).response) == "You said hi"
    chosen = await club.ann.select(posted, [encode(Count(9))])
    assert text_of(chosen.response).startswith("Count 9")


async def test_an_admins_button_refuses_a_member(club, posted):
    refused = await club.ann.click(posted, label="Secret")
    assert "Manage Server" in text_of(refused.response)
    assert text_of((await club.admin.click(posted, label="Secret")).response) == "The secret"


@pytest.mark.parametrize("question", [Count(), Count(3), Count(0, 12), Count(1, "12"), Echo()])
def test_a_question_comes_back_from_its_button(question):
    assert decode(encode(question, 4, post=True)) == (question, True)


@pytest.mark.parametrize("text", ["board:all:average:2:Next", "0/gone/[]", '0/test-count/["x"]'])
def test_an_unknown_button_says_so(text):
    with pytest.raises(UserError, match="out of date"):
        decode(text)


async def test_a_view_is_not_kept_in_memory():
    view = view_of(actions())
    assert isinstance(view, discord.ui.View)
    assert view.is_finished()
