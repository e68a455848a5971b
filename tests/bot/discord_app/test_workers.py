import asyncio
import threading

from bot.discord_app.workers import MOST_WAITING_PER_MEMBER, Workers
from bot.model.errors import UserError


async def test_one_member_cannot_starve_the_rest(monkeypatch):
    monkeypatch.setattr("bot.discord_app.workers.LONGEST_REST", 0.01)
    workers, release, order = Workers(), threading.Event(), []

    def ask(guild_id, user_id):
        def work():
            if user_id == 1:
                release.wait(30)
            order.append(user_id)

        return asyncio.create_task(workers.run(work, guild_id=guild_id, user_id=user_id))

    flood = [ask(1, 1) for _ in range(20)]
    neighbour, stranger = ask(1, 2), ask(2, 3)
    await stranger
    release.set()
    outcomes = await asyncio.gather(*flood, neighbour, return_exceptions=True)
    workers.close()
    assert order[:3] == [3, 1, 2]
    assert sum(isinstance(each, UserError) for each in outcomes) == 20 - MOST_WAITING_PER_MEMBER
