import shutil

from zoo.domain import load_domain
from zoo.domain.types import SlotType, Value


def test_a_v1_bot(load, marked):
    slots = [
        {"name": "size", "slotType": "Size", "sampleUtterances": ["a {size} one"]},
        {"name": "code", "slotType": "Code"},
        {"name": "pin", "slotType": "AMAZON.FOUR_DIGIT_NUMBER"},
    ]
    intents = [
        {"name": "Order", "sampleUtterances": ["{size} {code} {pin}"], "slots": slots},
        {"name": "Aid", "parentIntentSignature": "AMAZON.HelpIntent"},
        {"name": "Other", "parentIntentSignature": "AMAZON.FallbackIntent"},
    ]
    types = [
        {
            "name": "Size",
            "enumerationValues": [{"value": "large", "synonyms": ["big"]}],
            "valueSelectionStrategy": "TOP_RESOLUTION",
        },
        {"name": "Code", "slotTypeConfigurations": [{"regexConfiguration": {"pattern": "[A-Z]{2}"}}]},
    ]
    domain = load(
        "a.json", {"resource": {"name": "Bot", "locale": "en-GB", "intents": intents, "slotTypes": types}}
    )
    assert (list(domain.intents), domain.language) == (["Order", "Aid"], "en-GB")
    assert "help me" in marked(domain)["Aid"]
    assert [reply.text for reply in domain.intents["Order"].replies] == ["a {size} one"]
    assert domain.types == {
        "Size": SlotType((Value("large", ("big",)),), closed=True),
        "Code": SlotType(closed=True, patterns=("[A-Z]{2}",)),
        "AMAZON.FOUR_DIGIT_NUMBER": SlotType(builtin="digits"),
    }


def test_a_v2_bot_in_two_locales(write, marked, tmp_path):
    folder = write("Manifest.json", {"metaData": {"fileFormat": "LexJson"}}).parent
    for locale, text in (("en_US", "add {item} for {who.name}"), ("de_DE", "nimm {item}")):
        files = {
            "Intents/Test/Intent": {"name": "Test", "sampleUtterances": [{"utterance": text}]},
            "Intents/Test/Slots/item/Slot": {
                "name": "item",
                "slotTypeName": "Item",
                "multipleValuesSetting": {"allowMultipleValues": locale == "en_US"},
                "valueElicitationSetting": {"sampleUtterances": None},
            },
            "Intents/Test/Slots/who/Slot": {"name": "who", "slotTypeName": "Who"},
            "SlotTypes/Item/SlotType": {
                "name": "Item",
                "identifier": "ID1",
                "slotTypeValues": [{"sampleValue": {"value": "tea"}, "synonyms": [{"value": locale}]}],
                "valueSelectionSetting": {"resolutionStrategy": "ORIGINAL_VALUE", "regexFilter": None},
            },
            "SlotTypes/Who/SlotType": {
                "name": "Who",
                "compositeSlotTypeSetting": {"subSlots": [{"name": "name", "slotTypeId": "ID1"}]},
            },
        }
        for name, content in files.items():
            write(f"Bot/BotLocales/{locale}/{name}.json", content)
    domain = load_domain(folder)
    assert marked(domain)["Test"][:2] == ["add {item} for {who.name}", "add {item} and {item} for {who.name}"]
    assert domain.intents["Test"].slots == {"item": "Item", "who.name": "Item"}
    assert domain.types["Item"] == SlotType((Value("tea", ("en_US",)),))
    assert any("left out de-DE" in problem.message for problem in domain.problems)
    assert load_domain(shutil.make_archive(tmp_path / "bot", "zip", folder)) == domain
    assert marked(load_domain(folder, language="de")) == {"Test": ["nimm {item}"]}
