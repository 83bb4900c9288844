import pytest

from zoo.domain import language, markup


@pytest.mark.parametrize(
    ("expected", "phrases"),
    [
        ("en", "hi|hello|bye"),
        ("en", "yes|no|ciao|adios amigo|volume up|mute"),
        ("en", "qzxv plork"),
        ("en", "{a}|{b} {c}"),
        ("en", "play [Für immer und ewig mit dir](song)|play [La vie en rose](song)|[Ich will dich](song)"),
        ("de", "licht an|licht aus"),
        ("fr", "allume la lumière|éteins la lampe"),
        ("es", "enciende la luz|apaga la luz de la cocina"),
        ("it", "accendi la luce|spegni la luce"),
        ("pt", "ligue a luz da sala|desligue a televisão"),
        ("hi", "[दिल्ली](city) का मौसम"),
        ("zh", "我要去[上海](city)"),
        ("zh", "[上海](city)|[北京](city)"),
        ("ja", "電気をつけて"),
        ("ru", "включи свет"),
        (
            "de",
            "good morning to you|see you later|I am feeling very good|that sounds good|are you a bot|"
            "have a nice day|I don't think so|wie wird das wetter morgen|ich möchte einen tisch",
        ),
    ],
)
def test_detection(expected, phrases):
    assert language.detect([markup.parse(text, "a", None) for text in phrases.split("|")]) == expected


def test_a_stated_language_beats_the_file_name_which_beats_detection(load):
    assert load("de-DE.yaml", "language: FR_ca\nintents: {a: [turn on the light]}").language == "fr-CA"
    assert load("de-DE.yaml", "intents: {a: [turn on the light]}").language == "de-DE"
    assert load("do-it.yaml", "intents: {a: [turn on the light]}").language == "en"
