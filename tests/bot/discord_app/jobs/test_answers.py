import asyncio
from threading import Semaphore

import pytest

from bot.discord_app.client import Birdie
from bot.discord_app.jobs import answers
from bot.files import answer_feed as feed
from bot.settings import Settings
from bot.store.answers import known_answers
from stats.wordle.puzzles import closes_at
from tests.support.feed import serve_feed, word_for


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(feed, "PAUSE_SECONDS", 0.001)
    with serve_feed() as server:
        yield server


async def test_answers_are_learnt_as_puzzles_close_whatever_goes_wrong(
    server, database, monkeypatch, caplog
):
    closed, saved = [2], Semaphore(0)
    faults = [RuntimeError("the disk is full")]

    def save(*arguments, save_answers=answers.save_answers):
        if faults:
            raise faults.pop()
        save_answers(*arguments)
        saved.release()

    async def learnt(count):
        for _ in range(count):
            assert await asyncio.to_thread(saved.acquire, timeout=30)

    monkeypatch.setattr(answers, "save_answers", save)
    bot = Birdie(Settings(answers_url=server.url), database, lambda: closes_at(closed[0]))
    async with bot:
        cog = answers.AnswerLearner(bot)
        await bot.add_cog(cog)
        cog.learn.change_interval(seconds=0.01)
        for _ in range(2):  # as after a reconnection
            await cog.on_ready()
        await learnt(3)
        closed[0] = 3
        await learnt(1)
    assert server.asked == [2, 2, 1, 0, 3]
    assert known_answers(database) == {puzzle: word_for(puzzle) for puzzle in range(4)}
    assert "the disk is full" in caplog.text


@pytest.mark.parametrize("settings", [{"answers_url": ""}, {"shard_count": 2, "shard_ids": [1]}])
async def test_no_task_without_a_feed_or_in_a_second_process(server, database, settings):
    bot = Birdie(Settings(**{"answers_url": server.url} | settings), database, lambda: closes_at(2))
    async with bot:
        before = asyncio.all_tasks()
        await answers.AnswerLearner(bot).on_ready()
        assert asyncio.all_tasks() == before
