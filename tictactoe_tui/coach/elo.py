"""The Elo formula, which rates both games and puzzles."""


def expected_score(rating: float, against: float) -> float:
    return 1 / (1 + 10 ** min((against - rating) / 400, 10))


def rating_change(rating: float, against: float, points: float, stake: float) -> float:
    """What scoring `points`, from 0 to 1, does to `rating`. It is less than `stake` either way."""
    return stake * (points - expected_score(rating, against))
