from bot.model.record import Result


def test_luck(birdie, add_group):
    add_group({"Ann": [Result(700, 2, grid="BBYBB/GGGGG"), Result(701, 7), Result(702, 3)]})

    def games(*options):
        data = birdie("luck", "ann", *options, "--json").json
        assert data["opener"] is None
        return [(game["puzzle"], game["guesses"], len(game["rows"])) for game in data["games"]]

    assert games() == [(702, 3, 3)]
    assert games("--puzzle", 700) == [(700, 2, 2)]
    assert games("--from", 701, "--to", 702) == [(701, 7, 6), (702, 3, 3)]
    assert len(games("--period", "all")) == 3
    assert games("--period", "week") == []
    assert "very lucky eagle" in birdie("luck", "Ann", "--puzzle", 700).out
    assert "no game for Ann" in birdie("luck", "Ann", "--puzzle", 5).err
