"""Files that pass through Discord: an upload to import, or a record to download."""

import io
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.discord_app.base import BirdieBot
from bot.model.errors import UserError
from bot.model.record import Group
from bot.reports.admin.imported import import_report
from bot.reports.reply import Reply
from bot.reports.wording import count
from bot.store.admin.exporting import export_group
from bot.store.admin.importing import import_upload

LARGEST_UPLOAD = 25 * 2**20
LARGEST_DOWNLOAD = 10 * 2**20


async def read_upload(
    bot: BirdieBot, interaction: discord.Interaction, file: discord.Attachment
) -> Reply:
    if file.size > LARGEST_UPLOAD:
        raise UserError("I take files of up to 25 MB here. Ask the host to use birdie import.")
    try:
        content = await file.read()
    except discord.HTTPException:
        raise UserError("I couldn't download that file. Try again.") from None

    def job(group: Group) -> Reply:
        with TemporaryDirectory() as folder:
            path = Path(folder, "upload" + re.sub(r"[^\w.]", "", Path(file.filename).suffix)[:8])
            path.write_bytes(content)
            return import_report(import_upload(bot.database, path, group, bot.clock()))

    return await bot.work(interaction, job)


def record_as_file(
    bot: BirdieBot, group: Group, *, only: int | None = None
) -> tuple[discord.File, str]:
    """Return the CSV, zipped if it must be, and a few words on what it holds."""
    out = io.StringIO()
    results = export_group(bot.database, group.id, out, only=only)
    name, content = "birdie.csv", out.getvalue().encode("utf-8-sig")  # Excel needs the mark
    if len(content) > LARGEST_DOWNLOAD:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, content)
        name, content = "birdie.zip", packed.getvalue()
    if len(content) > LARGEST_DOWNLOAD:
        raise UserError("That is too large for Discord. Ask the host to use birdie export.")
    return discord.File(io.BytesIO(content), name), count(results, "result")
