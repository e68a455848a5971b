"""A reply's actions as buttons and menus. Each holds its whole question, so outlives a restart."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import cache

import discord
from discord import ui
from pydantic import TypeAdapter

from bot.model.errors import UserError
from bot.reports.questions.base import Question, TypedQuestion
from bot.reports.reply import Action, Button, Menu

MOST_OPTIONS = 25
_BUTTON_LABEL, _OPTION_LABEL, _LONGEST_ID = 80, 100, 100
_POST = "!"


def encode(question: Question, place: int = 0, *, post: bool = False) -> str:
    """Return a component's id. Discord refuses two that are alike, so each holds its place."""
    kept = [each for each in fields(question) if not each.kw_only]
    while kept and getattr(question, kept[-1].name) == kept[-1].default:
        kept.pop()
    values = [getattr(question, each.name) for each in kept]
    packed = json.dumps(values, separators=(",", ":"), default=str, ensure_ascii=False)
    text = f"{_POST * post}{place}/{question.code}/{packed}"
    if len(text) > _LONGEST_ID:
        raise ValueError(f"{question!r} does not fit in a button.")
    return text


def decode(text: str) -> tuple[Question, bool]:
    """Return the question in a component's id, and whether to answer it in the channel."""
    try:
        _, code, packed = text.split("/", 2)
        names = [each.name for each in fields(Question.kinds[code]) if not each.kw_only]
        values = dict(zip(names, json.loads(packed), strict=False))
        return _adapter(code).validate_python(values), text.startswith(_POST)
    except (KeyError, TypeError, ValueError):
        raise UserError("That button is out of date. Use the command again.") from None


def view_of(actions: Sequence[Action]) -> ui.View | None:
    if not actions:
        return None
    view = ui.View(timeout=None)
    for place, action in enumerate(actions):
        view.add_item(
            _button(action, place) if isinstance(action, Button) else _menu(action, place)
        )
    view.stop()  # or discord.py would keep it in memory for ever
    return view


def modal_of(question: TypedQuestion) -> ui.Modal:
    modal = ui.Modal(title=question.title, custom_id=encode(question))
    box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", max_length=question.longest)
    modal.add_item(ui.Label(text=question.prompt, component=box))
    modal.stop()
    return modal


def _button(button: Button, place: int) -> ui.Button[ui.View]:
    return ui.Button(
        label=button.label[:_BUTTON_LABEL],
        custom_id=encode(button.question, place, post=button.post),
        style=discord.ButtonStyle.success if button.main else discord.ButtonStyle.secondary,
        disabled=button.disabled,
    )


def _menu(menu: Menu, place: int) -> ui.Select[ui.View]:
    options = [
        discord.SelectOption(
            label=option.label[:_OPTION_LABEL],
            value=encode(option.question, number),
            default=option.chosen,
        )
        for number, option in enumerate(menu.options[:MOST_OPTIONS])
    ]
    return ui.Select(custom_id=f"menu{place}", placeholder=menu.placeholder, options=options)


@cache
def _adapter(code: str) -> TypeAdapter[Question]:
    return TypeAdapter(Question.kinds[code])
