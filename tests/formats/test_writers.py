"""Chapter files."""

import json
import subprocess

import pytest
from support import program

from segmenter import InputError, write_chapters
from segmenter.formats.writing import WRITERS

AWKWARD = "a=b; #1 \\ <i> & -->\nend"


def result_with(*starts, end=4000.0, title="Budget"):
    segments = [{"start": a, "end": b, "title": title} for a, b in zip(starts, [*starts[1:], end], strict=True)]
    return {"segments": segments, "warnings": []}


def test_youtube_starts_at_zero_and_merges_what_is_too_short():
    chapters = write_chapters(result_with(170, 312.9, 321.5, 3600, 3995, title="<b>"), "youtube")
    assert chapters.text == "0:00 ‹b›\n5:12 ‹b›\n1:00:00 ‹b›\n"
    assert [warning["code"] for warning in chapters.warnings] == ["chapters_merged"]
    assert write_chapters(result_with(0, 60), "youtube").warnings[0]["code"] == "too_few_chapters"


def test_a_merged_chapter_has_its_longest_part_s_title():
    result = result_with(0, 4, 300, 303, 600, end=605)
    for segment, title in zip(result["segments"], ["Hello", "Oak", "Aside", "Paint", "Bye"], strict=True):
        segment["title"] = title
    assert write_chapters(result, "youtube").text == "0:00 Oak\n5:00 Paint\n"


@pytest.mark.parametrize(("letter", "warned"), [("a", []), ("予", ["description_too_long"])])
def test_youtube_s_limit_is_in_bytes(letter, warned):
    chapters = write_chapters(result_with(*range(0, 400, 20), title=letter * 100), "youtube")
    assert [warning["code"] for warning in chapters.warnings] == warned


@pytest.mark.parametrize("output", WRITERS)
def test_titles_keep_what_words_are_made_of_and_lose_controls(output):
    # Persian, Sinhala, a soft hyphen, a joined emoji, and an emoji of Unicode 16.
    title = "می\u200cخواهم ශ්\u200dරී Boots\u00adwerft 👩\u200d💻 \U0001fae9"
    assert f"{title} a b c" in write_chapters(result_with(0, title=f"{title}\x1ba\u202eb\u2028c"), output).text


def test_origin_and_duration():
    text = write_chapters(result_with(100, 412.5, 900, title=None), "podcast", origin=100, duration=500).text
    assert json.loads(text)["chapters"] == [
        {"startTime": 0, "endTime": 312.5, "title": "Part 1"},
        {"startTime": 312.5, "endTime": 500, "title": "Part 2"},
    ]


def test_webvtt_is_escaped():
    text = write_chapters(result_with(3, end=3661.5, title="R&D --> <x>"), "vtt").text
    assert text == "WEBVTT\n\n1\n00:00:00.000 --> 01:01:01.500\nR&amp;D --&gt; &lt;x&gt;\n"


def test_chapters_need_times():
    with pytest.raises(InputError, match="need times"):
        write_chapters(result_with(None, end=None), "vtt")


def test_ffmpeg_reads_the_metadata(tmp_path):
    (tmp_path / "chapters").write_text(write_chapters(result_with(0, 2.5, end=5, title=AWKWARD), "ffmetadata").text)
    mux = "-v error -f lavfi -t 5 -i anullsrc -i chapters -map_chapters 1 -codec:a flac out.mka"
    subprocess.run([program("ffmpeg"), *mux.split()], cwd=tmp_path, check=True)
    probe = subprocess.check_output(
        [program("ffprobe"), *"-v error -show_chapters -of json out.mka".split()], cwd=tmp_path
    )
    read = [(float(c["start_time"]), float(c["end_time"]), c["tags"]["title"]) for c in json.loads(probe)["chapters"]]
    assert read == [(0, 2.5, AWKWARD.replace("\n", " ")), (2.5, 5, AWKWARD.replace("\n", " "))]
