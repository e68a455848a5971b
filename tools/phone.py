"""Replies drawn roughly as Discord shows them on a phone. Needs Chromium and an emoji font."""

import base64
import html
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops

from bot.discord_app.ui.embeds import CHART_FILE, render
from bot.reports.reply import Action, Button, Reply

WIDTH = 390
_STYLE = f"""
body {{ margin: 0; display: flex; align-items: start; background: #1c1d22; color: #dfe0e2;
  font: 14px/18px "Noto Sans", sans-serif }}
.phone {{ box-sizing: border-box; flex: none; width: {WIDTH}px; padding: 12px 12px 12px 60px }}
.embed {{ background: #26272f; border-left: 4px solid #2e8b57; border-radius: 8px; padding: 12px }}
.title {{ font-size: 16px; font-weight: 600; color: #fff; margin-bottom: 8px }}
.text {{ white-space: pre-wrap; overflow-wrap: anywhere }}
pre {{ margin: 2px 0; padding: 6px; border-radius: 4px; background: #1c1d22; white-space: pre-wrap;
  font: 13.5px/18px "DejaVu Sans Mono", monospace }}
mark {{ background: #111; color: #555 }}
img {{ width: 100%; margin-top: 10px; border-radius: 4px }}
.footer {{ margin-top: 8px; font-size: 12px; line-height: 16px; color: #a5a7ae }}
.button, .menu {{ margin: 6px 6px 0 0; padding: 7px 12px; border-radius: 8px; background: #383a43 }}
.button {{ display: inline-block; font-weight: 600 }}
.menu {{ margin-right: 0; background: #111216 }} .menu::after {{ content: "▾"; float: right }}
.main {{ background: #248046 }} .disabled {{ opacity: 0.4 }}
"""


def page_of(reply: Reply) -> str:
    """Return one reply as HTML. Call it while the reply's record is open."""
    rendered = render(reply)
    embed, pictures = rendered.embed, ""
    for file, _ in rendered.attachments:
        if file.name == CHART_FILE:
            pictures = (
                f'<img src="data:image/png;base64,{base64.b64encode(file.content).decode()}">'
            )
    footer = embed.footer.text and f'<div class="footer">{html.escape(embed.footer.text)}</div>'
    return (
        f'<div class="phone"><div class="embed"><div class="title">{html.escape(embed.title)}</div>'
        f'<div class="text">{_markdown(embed.description)}</div>{pictures}{footer or ""}</div>'
        f"{''.join(map(_action, reply.actions))}</div>"
    )


def draw(pages: Sequence[str], path: Path, *, scale: float = 1) -> None:
    """Save a picture of these pages side by side."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "replies.html")
        source.write_text(f"<meta charset=utf-8><style>{_STYLE}</style>{''.join(pages)}", "utf-8")
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync hide-scrollbars"
        flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
        command = [
            shutil.which("chromium") or "chromium",
            *(f"--{flag}" for flag in flags.split()),
            f"--user-data-dir={folder}",
            f"--window-size={max(500, WIDTH * len(pages))},2000",
            f"--force-device-scale-factor={scale}",
            f"--screenshot={path}",
            source.as_uri(),
        ]
        subprocess.run(command, check=True, capture_output=True)
    picture = Image.open(path).convert("RGB")
    blank = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    bottom = ImageChops.difference(picture, blank).getbbox()[3] + 12 * scale
    picture.crop((0, 0, WIDTH * len(pages) * scale, bottom)).save(path, optimize=True)


def _markdown(description: str) -> str:
    parts = re.split(r"```\n(.*?)\n```\n?", description, flags=re.S)
    return "".join(
        f"<pre>{html.escape(part)}</pre>" if number % 2 else _inline(part)
        for number, part in enumerate(parts)
    )


def _inline(text: str) -> str:
    text = re.sub(
        r"\\(&\w+;|.)", lambda found: f"&#{ord(html.unescape(found[1]))};", html.escape(text)
    )
    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", text)
    return re.sub(r"\|\|(.+?)\|\|", r"<mark>\1</mark>", text, flags=re.S)


def _action(action: Action) -> str:
    if isinstance(action, Button):
        look = " main" * action.main + " disabled" * action.disabled
        return f'<span class="button{look}">{html.escape(action.label)}</span>'
    chosen = next((option.label for option in action.options if option.chosen), action.placeholder)
    return f'<div class="menu">{html.escape(chosen)}</div>'
