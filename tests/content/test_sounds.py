"""The synthesiser, and our built sounds."""

import functools
import itertools
import re

import numpy as np
import pytest

from assets.sounds.weapons import weapons
from engine.formats.wav import read_wav
from engine.system.paths import OWN_DATA
from tools.build import ROOT
from tools.kit.synth.signal import RATE, at
from tools.kit.synth.sources import burst, buzz, hiss, tone
from tools.kit.synth.take import loop, once
from tools.kit.synth.voice import Throat
from tools.writers import write_wav

# What Quake's engine and game code ask for. A star marks those that must loop.
QUAKES = {
    "ambience": "buzz1* comp1* drip1* drone6* fire1* fl_hum1* hum1* suck1* swamp1* swamp2*"
    " thunder1* water1* wind2* windfly",
    "blob": "death1 hit1 land1 sight1",
    "boss1": "death out1 pain sight1 throw",
    "boss2": "death idle pop2 sight",
    "buttons": "airbut1 switch02 switch04 switch21",
    "demon": "ddeath dhit2 djump dland2 dpain1 idle1 sight2",
    "dog": "dattack1 ddeath dpain1 dsight idle",
    "doors": "airdoor1* airdoor2 basesec1* basesec2 basetry baseuse ddoor1* ddoor2 doormv1* drclos4"
    " hydro1* hydro2 latch2 medtry meduse runetry runeuse stndr1* stndr2 winch2*",
    "enforcer": "death1 enfire enfstop idle1 pain1 pain2 sight1 sight2 sight3 sight4",
    "fish": "bite death idle",
    "hknight": "attack1 death1 grunt hit idle pain1 sight1 slash1",
    "items": "armor1 damage damage2 damage3 health1 inv1 inv2 inv3 itembk2 protect protect2"
    " protect3 r_item1 r_item2 suit suit2",
    "knight": "idle kdeath khurt ksight sword1 sword2",
    "misc": "basekey h2ohit1 medkey menu1 menu2 menu3 null outwater power r_tele1 r_tele2 r_tele3"
    " r_tele4 r_tele5 runekey secret talk trigger1 water1 water2",
    "ogre": "ogdrag ogdth ogidle ogidle2 ogpain1 ogsawatk ogwake",
    "plats": "medplat1* medplat2 plat1* plat2 train1* train2",
    "player": "axhit1 axhit2 death1 death2 death3 death4 death5 drown1 drown2 gasp1 gasp2 gib"
    " h2odeath h2ojump inh2o inlava land land2 lburn1 lburn2 pain1 pain2 pain3 pain4 pain5 pain6"
    " plyrjmp8 slimbrn2 teledth1 tornoff2 udeath",
    "shalrath": "attack attack2 death idle pain sight",
    "shambler": "melee1 melee2 sattck1 sboom sdeath shurt2 sidle smack ssight",
    "soldier": "death1 idle pain1 pain2 sattck1 sight1",
    "weapons": "ax1 bounce grenade guncock lhit lock4 lstart pkup r_exp3 ric1 ric2 ric3 rocket1i"
    " sgun1 shotgn2 spike2 tink1",
    "wizard": "hit wattack wdeath widle1 widle2 wpain wsight",
    "zombie": "idle_w2 z_fall z_gib z_hit z_idle z_idle1 z_miss z_pain z_pain1 z_shot1",
}
MARKED = [f"{folder}/{name}" for folder, names in QUAKES.items() for name in names.split()]
LOOPS = [name[:-1] for name in MARKED if name.endswith("*")]
SHOTS = [name for name in MARKED if not name.endswith(("*", "null"))]
SHOTS += [f"practice/{name}" for name in ("start", "checkpoint", "finish", "record")]


@functools.cache
def sound(name):
    return read_wav((OWN_DATA / "sound" / f"{name}.wav").read_bytes(), name)


def wave(name):
    return sound(name).samples / 32768


def spectrum(signal, rate=RATE):
    return np.fft.rfftfreq(len(signal), 1 / rate), np.abs(np.fft.rfft(signal)) ** 2


def share(signal, low, high):
    frequencies, power = spectrum(signal)
    return power[(frequencies >= low) & (frequencies < high)].sum() / power.sum()


def rms(signal):
    return np.sqrt(np.mean(np.square(signal)))


def seam_is_smooth(looped):
    """Whether the wave bends no more sharply across the seam than it does elsewhere."""
    cycle = looped.samples[looped.loop_start :].astype(float)
    bends = np.abs(np.diff(np.tile(cycle, 2), 2))
    seam = bends[len(cycle) - 2 : len(cycle)].max()
    return seam <= np.quantile(bends[: len(cycle) - 2], 0.999)


def test_a_tone_has_its_pitch_and_a_hiss_its_band():
    assert share(tone(1, 440), 438, 442) > 0.99
    assert share(hiss(1, 2000, 0.5), 1400, 2900) > 0.9
    sweep = hiss(1, (300, 300, 4000, 4000), 0.5)
    assert share(sweep[1000:6000], 200, 450) > 0.9 < share(sweep[-6000:-1000], 2800, 5700)


def test_a_high_buzz_does_not_alias():
    assert sum(share(buzz(1, 3000), f - 5, f + 5) for f in (3000, 6000, 9000)) > 0.9999


def test_vowels_differ_by_their_formants_and_a_larger_mouth_lowers_them():
    def second_formant_of_e(throat, vowel):
        return share(throat.cry(vowel, 0.5, 1), 1650, 2050)

    man, giant = Throat(100, breath=0.5), Throat(100, size=2, breath=0.5)
    assert second_formant_of_e(man, "e") > 4 * second_formant_of_e(man, "o")
    assert second_formant_of_e(man, "e") > 4 * second_formant_of_e(giant, "e")


def test_a_loop_carries_its_tail_round_to_its_start():
    looped = loop(0.5, 0.4, at(0.35, burst(0.2, 500))).sound("x")
    assert looped.seconds == 0.4 and seam_is_smooth(looped)
    assert rms(looped.samples[:400] / 1) > 20 * rms(looped.samples[2400:3000] / 1)


def test_the_seam_check_hears_a_tone_that_does_not_fit_its_loop():
    assert seam_is_smooth(loop(0.5, 0.4, tone(0.4, 100), 0.01 * hiss(0.4, 900)).sound("x"))
    assert not seam_is_smooth(loop(0.5, 0.4, tone(0.4, 100.6), 0.01 * hiss(0.4, 900)).sound("x"))


def test_only_bright_sounds_take_the_higher_rate():
    assert [once(0.5, burst(0.2, pitch)).sound("x").rate for pitch in (500, 7000)] == [11025, 22050]


def test_what_must_loop_does_so_without_a_click_and_nothing_else_loops():
    assert [name for name in LOOPS if sound(name).loop_start is None] == []
    assert [name for name in LOOPS if not seam_is_smooth(sound(name))] == []
    assert [name for name in SHOTS if sound(name).loop_start is not None] == []


def test_sounds_start_and_end_in_silence():
    assert [name for name in SHOTS if np.abs(wave(name)[[0, -1]]).max() > 0.02] == []
    assert not wave("misc/null").any()


def test_sounds_are_audible_centred_and_never_clip():
    for name in LOOPS + SHOTS:
        assert 0.15 < np.abs(wave(name)).max() < 0.96, name
        assert rms(wave(name)) > 0.025 and abs(wave(name).mean()) < 0.03, name


def test_a_blast_is_louder_than_a_jump_and_deeper_than_a_ricochet():
    def centre(name):
        frequencies, power = spectrum(wave(name), sound(name).rate)
        return np.average(frequencies, weights=power)

    assert rms(wave("weapons/r_exp3")[:2000]) > 2 * rms(wave("player/plyrjmp8"))
    assert centre("weapons/r_exp3") < 500 and centre("weapons/ric1") > 2000


def test_no_sound_is_another_over_again():
    def opening(name):
        samples = np.resize(wave(name)[:: sound(name).rate // 11025], 3000)
        return samples / np.linalg.norm(samples)

    openings = {name: opening(name) for name in LOOPS + SHOTS}
    pairs = itertools.combinations(openings, 2)
    assert [(a, b) for a, b in pairs if abs(openings[a] @ openings[b]) > 0.95] == []


def test_all_that_the_engine_and_the_game_name_is_in_our_data():
    scripts = [*(ROOT / "engine").rglob("*.py"), *(ROOT / "game").rglob("*.py")]
    text = "".join(script.read_text("utf-8") for script in scripts)
    named = {f"sound/{name}" for name in re.findall(r'"(\w+/\w+\.wav)"', text)}
    named |= set(re.findall(r'"(progs/\w+\.(?:mdl|spr))"', text))
    assert len(named) > 20
    assert [name for name in named if not (OWN_DATA / name).is_file()] == []


@pytest.mark.parametrize("name", ["weapons/r_exp3", "weapons/lhit"])
def test_a_sound_is_made_the_same_every_time(name):
    again = write_wav(weapons()[name].sound(name), bits=8)
    assert again == (OWN_DATA / "sound" / f"{name}.wav").read_bytes()
