"""Discord's gateway: identify, heartbeats, events, and resuming with a replay."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.standin.world import BOT, BOT_ID


@dataclass
class Session:
    shard: list
    events: list = field(default_factory=list)
    waiting: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, name, data):
        self.events.append(json.dumps({"op": 0, "t": name, "s": len(self.events) + 1, "d": data}))
        self.waiting.set()

    def covers(self, guild_id):
        return (guild_id >> 22) % self.shard[1] == self.shard[0]


class Gateway:
    def __init__(self, world):
        self.world = world
        self.url = None
        self.sessions: dict[str, Session] = {}
        self.sockets = set()
        self.unavailable = set()
        self.refuse_with = None
        """A close code for every identify."""

    def dispatch(self, guild_id, name, data):
        for session in self.sessions.values():
            if session.covers(guild_id) and guild_id not in self.unavailable:
                session.send(name, data)

    async def drop(self, *, resumable):
        if not resumable:
            self.sessions.clear()
        for socket in list(self.sockets):
            await socket.close(code=4000)

    async def serve(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        self.sockets.add(socket)
        async with asyncio.TaskGroup() as tasks:
            sending = None
            with suppress(ConnectionError):
                await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
                async for frame in socket:
                    if frame.type == web.WSMsgType.TEXT and (
                        start := await self._reply(socket, frame.json())
                    ):
                        sending = tasks.create_task(self._send(socket, *start))
            if sending:
                sending.cancel()
        self.sockets.discard(socket)
        return socket

    async def _reply(self, socket, packet):
        data = packet["d"]
        if packet["op"] == 1:
            await socket.send_json({"op": 11})
        elif packet["op"] == 2 and self.refuse_with:
            await socket.close(code=self.refuse_with)
        elif packet["op"] == 2:
            return self._identify(data["shard"]), 0
        elif packet["op"] == 6 and (session := self.sessions.get(data["session_id"])):
            session.send("RESUMED", {})
            return session, data["seq"] or 0
        elif packet["op"] == 6:
            await socket.send_json({"op": 9, "d": False})
        return None

    def _identify(self, shard):
        session = self.sessions[f"shard-{shard[0]}"] = Session(shard)
        guilds = [each for each in self.world.guilds if session.covers(each)]
        ready = {
            "user": BOT,
            "guilds": [{"id": str(each), "unavailable": True} for each in guilds],
            "session_id": f"shard-{shard[0]}",
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        session.send("READY", ready)
        for guild_id in set(guilds) - self.unavailable:
            session.send("GUILD_CREATE", self.world.guild_payload(guild_id))
        return session

    async def _send(self, socket, session, sent):
        with suppress(ConnectionError):
            while True:
                session.waiting.clear()
                while sent < len(session.events):
                    await socket.send_str(session.events[sent])
                    sent += 1
                await session.waiting.wait()
