import json
import subprocess
import sys
from contextlib import closing

from gloaming.campaign import Campaign
from gloaming.cli import main
from tests.material import BLOCKS, GEAR, USHER


def test_a_preview_prints_json_and_needs_no_qt(tmp_path):
    (tmp_path / "in.txt").write_text(f"{USHER}\nMy gear\n{GEAR}Oar,Melee,?,1\n", encoding="utf-8")
    script = "import sys; from gloaming.cli import main; main(); assert 'PySide6' not in sys.modules"
    words = ["import", tmp_path / "in.txt", "--ruleset", "awod", "--preview"]
    preview = json.loads(subprocess.run([sys.executable, "-c", script, *words], capture_output=True, check=True).stdout)
    assert list(preview) == ["cast", "catalog", "skipped"]
    assert preview["cast"]["Cinema Usher"]["agility"] == 5
    assert [(each["name"], each["damage"]) for each in preview["catalog"]] == [("Boat Hook", 2), ("Rolling Pin", 1)]
    assert len(preview["skipped"]) == 1


def test_an_import_is_one_step_and_a_refusal_changes_nothing(tmp_path, game, capsys):
    path, source = tmp_path / "night.gloaming", tmp_path / "in.txt"
    Campaign.create(path, "Night", game).close()
    source.write_text(f"{BLOCKS[game]}\nMy gear\n{GEAR}", encoding="utf-8")
    assert main(["import", str(source), "--into", str(path), "--ruleset", "sundown"]) == 2
    assert main(["import", str(source), "--preview"]) == 2
    assert main(["import", str(source), "--into", str(source)]) == 2
    assert "not After Sundown" in capsys.readouterr().err
    assert main(["import", str(source), "--into", str(path)]) == 0
    assert capsys.readouterr().out == "Imported 1 character and 2 catalog entries into night.gloaming.\n"
    with closing(Campaign.open(path)) as campaign:
        assert (len(campaign.world.characters), len(campaign.world.homebrew)) == (1, 2)
        campaign.undo()
        assert (campaign.world.characters, campaign.world.homebrew, campaign.undo_label) == ({}, {}, "")


def test_gear_that_is_nearly_in_the_catalog_is_told_what_to_be_called(tmp_path, capsys):
    block = "Sable\nS: 3; A: 3; I: 2; L: 2; W: 3; C: 2\nGear: 9mm pistol\nArmor: Kevlar vest\n"
    (tmp_path / "in.txt").write_text(block, encoding="utf-8")
    main(["import", str(tmp_path / "in.txt"), "--ruleset", "awod", "--preview"])
    pistol, vest = json.loads(capsys.readouterr().out)["skipped"]
    assert "Light Pistol" in pistol and "Ballistic Vest" in vest
