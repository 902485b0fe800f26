from tests.companion.tapping import Phone


def warcult(*profiles):
    units = [{"profile": name, "leader": not n} for n, name in enumerate(profiles)]
    return {"game": "deadgods", "name": profiles[0], "units": units}


def table(other=True):
    own = warcult("Knight", "Relic Hunter", "Ghost Warrior", "Peasant")
    return Phone("deadgods", own, warcult("Wytch", "Peasant", "Peasant", "Peasant") if other else None)


def test_wounds_relics_and_auras_change_what_activation_needs():
    phone = table()
    assert phone.notes("a1")[0] == "Activation needs 1–5"  # under 5, and it is its own Leader
    phone.tap("a2/wounds")
    assert phone.notes("a2") == [
        "Activation needs 1–2",
        "+1 to each die: 44% Out of Action",
        "Horrifying within 3″: needs a 1",
        "Leader within 4″: needs 1–3",
    ]
    phone.tap("a2/relic")
    assert phone.notes("a2")[0] == "Activation needs 1–3"  # Holy Hand
    assert phone.notes("a2")[-1] == "Moves 3″"


def test_the_last_to_activate_goes_first_in_a_round_with_fresh_tokens():
    phone = table()
    phone.go_on()
    phone.tap("a1/activated")
    phone.tap("b2/activated")
    phone.go_on()
    assert phone.notes("round-2") == ["Wytch first", "8 to go"]
    phone.tap("b2/activated")
    phone.tap("a2/out")  # its attempt was the last
    phone.go_on()
    assert phone.notes("round-3") == ["Knight first", "7 to go"]


def test_self_flagellation_trades_a_wound_for_spent_momentum():
    phone = Phone("deadgods", warcult("High Priest", "Peasant", "Peasant", "Peasant"))
    phone.tap("a1/momentum", -1)
    phone.tap("a1/flagellate")
    assert (phone.value("a1/wounds"), phone.value("a1/momentum")) == (1, 2)
    assert "a1/flagellate" not in {control.key for control in phone.panel("a1").controls}


def test_the_third_relic_offers_the_victory():
    phone = table(other=False)
    phone.tap("side-0/relics", 2)
    assert phone.owed() == []
    phone.tap("a4/relic")
    phone.tap("a4/score")
    assert phone.owed() == ["Knight wins, with three relics carried off."]
    phone.settle("end")
    assert phone.match.winner == 0


def test_an_unliving_model_may_rise_with_two_wounds():
    phone = table()
    phone.tap("a3/out")
    phone.tap("a3/rise")
    assert (phone.value("a3/out"), phone.value("a3/wounds")) == (False, 2)


def test_the_odds_know_who_carries_a_relic():
    phone = table()

    def defence():
        return phone.attack(attacker="b2", target="a2", kind="melee").charts[0].working[1].needs

    before = defence()
    phone.tap("a2/relic")
    assert (before, defence()) == ("needs 1–3", "needs 1–4")  # Holy Shield


def test_with_no_list_the_target_is_picked_from_the_profiles():
    form = table(other=False).attack(attacker="a1", **{"stranger-Target": {"profile": "champion"}})
    assert [each.base for each in form.charts[0].working] == ["Under Battle 5", "Under Defence 5"]


def test_another_table_can_be_rolled():
    phone = table()
    before = phone.match.scene()
    phone.tap("table/lay-out")
    assert phone.match.scene().terrain != before.terrain
    assert len(phone.match.scene().markers) == 5
