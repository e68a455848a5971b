"""The scheduler: each minute, it starts whichever recaps and reminders have fallen due.

A post is claimed in the database, sent, and then confirmed. A claim that was never confirmed
lapses, and whoever takes it over looks in the channel before sending again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.discord_app.base import BirdieBot, BirdieCog
from bot.discord_app.jobs import posting
from bot.discord_app.jobs.posting import Channel
from bot.discord_app.permissions import lacking
from bot.discord_app.ui.embeds import Rendered
from bot.model.record import Group
from bot.reports.asking import Asking, answer
from bot.reports.daily import schedule
from bot.reports.daily.recap import recap_title
from bot.reports.questions.daily import Recap
from bot.reports.reply import Reply
from bot.store.club.days import end_club_days
from bot.store.groups import all_groups
from bot.store.jobs import posts
from bot.store.jobs.posts import PostClaim, PostKind

log = logging.getLogger(__name__)
T = TypeVar("T")
Attempt = Callable[[Group, Channel], Awaitable[None]]

TICK_SECONDS = 60
ATTEMPT_SECONDS = posts.LEASE.total_seconds() / 2
ATTEMPTS_AT_ONCE = 16


class Scheduler(BirdieCog):
    def __init__(self, bot: BirdieBot) -> None:
        super().__init__(bot)
        self._under_way: set[tuple[int, PostKind]] = set()
        self._slots = asyncio.Semaphore(ATTEMPTS_AT_ONCE)
        self._one_thread = asyncio.Lock()  # the other is left for members' commands
        self._warned: set[int] = set()

    async def cog_load(self) -> None:
        self.bot.spawn(self._keep_time())

    async def _keep_time(self) -> None:
        while True:
            # Not tasks.loop: it follows the wall clock, so it stalls or races when that is reset.
            with suppress(TimeoutError):
                await self.bot.wait_for("resumed", timeout=TICK_SECONDS)
            try:
                await self.tick()
            except Exception:
                log.exception("Could not tell which posts are due. Trying again shortly.")

    async def tick(self) -> None:
        due = await asyncio.to_thread(self._find_due, self.bot.clock())
        for group, kind, attempt in due:
            if (group.id, kind) not in self._under_way:
                self._under_way.add((group.id, kind))
                self.bot.spawn(self._try(group, kind, attempt))

    def _find_due(self, now: datetime) -> list[tuple[Group, PostKind, Attempt]]:
        """Take a few queries, however many servers there are, and read no record."""
        database = self.bot.database
        try:
            end_club_days(database, now)  # first, as a day's only game may be one that was left
        except Exception:
            log.exception("Could not end the club word's day. Trying again shortly.")
        settled = posts.settled_posts(database, now)
        reminding = posts.groups_with_reminders(database)
        due: list[tuple[Group, PostKind, Attempt]] = []
        waiting = {}
        for group in all_groups(database):
            if not (group.recap_channel_id and self.bot.is_caught_up(group.guild_id or 0)):
                continue
            recapped, reminded = (settled.get((group.id, kind), -1) for kind in PostKind)
            try:
                if days := schedule.unposted_days(group, now, settled=recapped):
                    waiting[group] = days
                if group.id in reminding and schedule.reminder_due(group, now, settled=reminded):
                    due.append((group, PostKind.REMINDER, self._remind))
            except Exception:  # such as a time zone that this machine does not know
                log.exception("Could not tell what is due in server %s.", group.guild_id)
        if not waiting:
            return due
        since = min(map(min, waiting.values()))
        activity = posts.recent_activity(database, list(waiting), since=since)
        for group, days in waiting.items():
            puzzle = schedule.recap_due(group, now, days=days, activity=activity[group.id])
            if puzzle is not None:
                due.append((group, PostKind.RECAP, partial(self._recap, puzzle=puzzle)))
        return due

    def _channel(self, group: Group) -> Channel | None:
        guild = self.bot.get_guild(group.guild_id or 0)
        if guild is None or guild.unavailable or not self.bot.is_caught_up(guild.id):
            return None
        channel = posting.writable_channel(guild, group.recap_channel_id or 0)
        if channel:
            self._warned.discard(group.id)
        elif group.id not in self._warned:
            self._warned.add(group.id)
            log.warning("The recap channel of server %s is gone, or closed to me.", guild.id)
        return channel

    async def _try(self, group: Group, kind: PostKind, attempt: Attempt) -> None:
        try:
            async with self._slots, asyncio.timeout(ATTEMPT_SECONDS):
                if channel := self._channel(group):
                    await attempt(group, channel)
        except Exception:
            log.exception("The %s for server %s failed, and will be retried.", kind, group.guild_id)
        finally:
            self._under_way.discard((group.id, kind))

    async def _recap(self, group: Group, channel: Channel, *, puzzle: int) -> None:
        claim = await self._claim(group, channel, PostKind.RECAP, puzzle)
        if claim is None:
            return
        since = claim.last_sent
        for day in claim.in_doubt:
            if await posting.own_posts(channel, day, recap_title(day)):
                await self._confirm(group, PostKind.RECAP, day)
                since = day
        if since == puzzle:
            return
        chart = not lacking(channel, "attach_files")

        def compose(asking: Asking) -> tuple[Reply, Rendered]:
            reply = answer(Recap(puzzle, since), asking)
            return reply, posting.prepare(reply, chart=chart)

        await posting.send_reply(channel, *await self._work(channel, group, compose))
        await self._confirm(group, PostKind.RECAP, puzzle)

    async def _remind(self, group: Group, channel: Channel) -> None:
        now = self.bot.clock()
        puzzle = group.today(now)
        if not schedule.reminder_due(group, now, settled=-1):  # the queue may have been long
            return
        claim = await self._claim(group, channel, PostKind.REMINDER, puzzle)
        if claim is None:
            return
        members = await asyncio.to_thread(posts.members_to_remind, self.bot.database, group.id)
        if puzzle in claim.in_doubt:
            earlier = await posting.own_posts(channel, puzzle, schedule.reminder_opening(puzzle))
            pinged = {member for message in earlier for member in message.raw_mentions}
            members = {member: members[member] for member in members.keys() - pinged}
        reminder = await self._work(
            channel, group, lambda a: schedule.reminder(a.record, puzzle=puzzle, members=members)
        )
        await posting.send_pings(channel, *reminder)
        await self._confirm(group, PostKind.REMINDER, puzzle)

    async def _claim(
        self, group: Group, channel: Channel, kind: PostKind, puzzle: int
    ) -> PostClaim | None:
        claim = await asyncio.to_thread(
            posts.claim_post, self.bot.database, group.id, kind, puzzle, self.bot.clock()
        )
        # With no way to see whether it went out, better one post too few than one too many.
        if claim and puzzle in claim.in_doubt and lacking(channel, "read_message_history"):
            return None
        return claim

    async def _confirm(self, group: Group, kind: PostKind, puzzle: int) -> None:
        await asyncio.to_thread(posts.confirm_post, self.bot.database, group.id, kind, puzzle)

    async def _work(self, channel: Channel, group: Group, job: Callable[[Asking], T]) -> T:
        def run() -> T:
            with Asking(self.bot.database, group, self.bot.clock(), public=True) as asking:
                asking.group = asking.record.group  # a setting may have changed in the queue
                return job(asking)

        async with self._one_thread:
            return await self.bot.workers.run(run, guild_id=channel.guild.id)
