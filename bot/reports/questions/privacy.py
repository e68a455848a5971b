"""What members ask about their own results."""

from dataclasses import dataclass

from bot.reports.questions.base import Question, Who


@dataclass(frozen=True)
class PrivateQuestion(Question):
    private = True


@dataclass(frozen=True)
class MyPrivacy(PrivateQuestion):
    code = "privacy"


@dataclass(frozen=True)
class GetMyData(PrivateQuestion):
    code = "my-data"


@dataclass(frozen=True)
class ForgetMe(PrivateQuestion):
    code = "forget"
    confirmed: bool = False


@dataclass(frozen=True)
class ResumeRecording(PrivateQuestion):
    code = "resume"


@dataclass(frozen=True)
class FindMe(PrivateQuestion):
    """The players with no account whom a member might be, or one of them."""

    code = "find-me"
    who: Who = None


@dataclass(frozen=True)
class AskAdmins(Question):
    """A member's request to have a player's results credited to them, or else removed."""

    code = "ask-admins"
    player_id: int
    remove: bool = False
