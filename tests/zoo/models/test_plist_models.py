import pytest

import zoo
from zoo.core.errors import ModelError
from zoo.domain.types import Domain, Intent, Phrase, SlotType, Value
from zoo.layers.words import strings

LISTS = {
    "businesscategory": ["pizza stores", "Barbeque Nation"],
    "businessname": ["Barbeque", "Barbeque Nation", "punjabi thali"],
    "cuisinestyle": ["punjabi"],
}
DOMAIN = Domain(
    "business",
    {"search": Intent([Phrase("find punjabi thali", "search")], {name: name for name in LISTS})},
    {name: SlotType([Value(text) for text in texts]) for name, texts in LISTS.items()},
)


@pytest.fixture(scope="module")
def bert(tiny_encoder):
    return zoo.build("bert_plist", DOMAIN, encoder=tiny_encoder, samples=10)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("show me pizza stores nearby", "o o b-businesscategory i-businesscategory o"),
        ("punjabi thali", "b-businessname__b-cuisinestyle i-businessname"),
        ("Barbeque Nation", "b-businesscategory__b-businessname i-businesscategory__i-businessname"),
        ("", ""),
    ],
)
def test_list_tags_are_those_of_the_papers_examples(bert, text, tags):
    assert bert.list_tags(text) == list(zip(text.split(), tags.split(), strict=True))


def test_bert_gets_a_token_for_each_combination_in_training(bert):
    [tokens] = [layer for layer in bert.scorer.layers if type(layer).__name__ == "PlistTokens"]
    [table] = [weight for weight in bert.weights if weight.name == "pieces"]
    numbers = tokens(bert.matcher(bert.splitter(strings(["find punjabi thali"])))).numpy()[0]
    assert [0, 1, 1] in tokens.combinations
    assert numbers[0] == len(bert.featurizer.tokenizer.vocabulary)
    assert numbers[0] + 2 * len(LISTS) < numbers[1] < table.shape[0]


def test_the_encoder_reads_each_lists_embedding():
    model = zoo.build("encoder_custom_decoder", DOMAIN, plist_dim=32, units=8)
    assert model.scorer.get_layer("encoder").kernels[0].shape[0] == model.featurizer.width + 3 * 32 + 8


def test_an_unknown_activation_is_refused():
    with pytest.raises(ModelError, match='Did you mean "tanh"'):
        zoo.build("encoder_custom_decoder", DOMAIN, candidate="tan")
