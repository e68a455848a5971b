"""The colours of a guess, worked out the slow and obvious way."""


def plain_pattern(guess, answer):
    unmatched = [held for letter, held in zip(guess, answer, strict=True) if letter != held]
    pattern = 0
    for place, (letter, held) in enumerate(zip(guess, answer, strict=True)):
        if letter == held:
            pattern += 2 * 3**place
        elif letter in unmatched:
            unmatched.remove(letter)
            pattern += 3**place
    return pattern
