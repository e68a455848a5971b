"""What an import did."""

from bot.reports.reply import Reply, Section
from bot.reports.wording import count, listed
from bot.store.admin.importing import Imported


def import_report(outcome: Imported) -> Reply:
    skipped = outcome.skipped.total()
    totals = [
        f"Read: {', '.join(dict.fromkeys(outcome.kinds))}.",
        f"Added {count(outcome.added, 'result')}.",
        f"Already known: {outcome.known:,}. Skipped: {skipped:,}.",
    ]
    if outcome.newcomers:
        totals.append(f"New players: {listed([each.name for each in outcome.newcomers], most=15)}.")
    named = [each.name for each in outcome.newcomers if each.key.startswith("name:")]
    if named and any(each.discord_id for each in outcome.newcomers):
        totals.append(
            f"Known by name alone: {listed(named)}. If one is also listed under an account, "
            "use /admin link, or import the chat as JSON."
        )
    reasons = [
        f"{number:,}: {reason}"
        + (f" ({'; '.join(at)})" if (at := outcome.examples[reason]) else "")
        for reason, number in outcome.skipped.most_common()
    ]
    return Reply(
        f"Imported into {outcome.group}",
        [Section(None, totals), *([Section("Skipped", reasons)] if reasons else [])],
        data={
            "group": outcome.group,
            "added": outcome.added,
            "known": outcome.known,
            "skipped": skipped,
            "reasons": dict(outcome.skipped),
        },
    )
