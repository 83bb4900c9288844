import pytest

EXPECTED = {"order": ["café, please", "a [big](size) one"], "no": ["007", '"never" again']}


@pytest.mark.parametrize(
    "text",
    [
        'text,intent\n"café, please",order\na [big](size) one,order\n007,no\n"""never"" again",no\n',
        "My data\n\nLabel ; Utterance;\norder;café, please;\n;;\norder;a [big](size) one\n"
        'no;007\nno;"""never"" again"',
        'café, please\torder\na [big](size) one\torder\n007\tno\n"never" again\tno\n',
        'order|café, please\norder|a [big](size) one\nno|007\nno|"""never"" again"\n',
        "sep=;\nSatz;intent\ncafé, please;order\na [big](size) one;order\n"
        'Satz;intent\n007;no\n"""never"" again";no',
    ],
)
def test_separators_headers_and_column_orders(load, marked, text):
    domain = load("a.csv", text)
    assert (marked(domain), domain.problems) == (EXPECTED, ())


def test_tags_other_columns_and_out_of_scope_rows(load, marked, lines_of):
    domain = load(
        "a.tsv", "id\tutterance\tslot_labels\tintent\n1\tto Ulm\tO B-city\tgo\n2\tsing [loud]\t\t\n"
    )
    assert marked(domain) == {"go": ["to [Ulm](city)"]}
    assert [phrase.text for phrase in domain.out_of_scope] == ["sing [loud]"]
    assert (lines_of(domain.problems, '"id"'), lines_of(domain.problems, "out of scope")) == ([1], [3])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("text,intent\nhi,greet\nyes, please,affirm\n", "line 3: this row has 3 cells, not 2"),
        ('text,intent\nhi,greet\n"open,greet\nbye,leave\n', "line 3: "),
        ("Satz;Absicht\nhallo;gruss\nguten Tag;gruss\n", "line 1: cannot tell whether this row is a header"),
        ("1,hi,greet\n2,ho,greet\n", "line 1: expected a text and an intent, but found 3 cells"),
        (
            "intent,text\ngreet,hi\n,hello\nleave,bye\n,ciao\n",
            "line 3: this row's intent is empty, as in merged",
        ),
    ],
)
def test_ambiguous_tables_are_refused(refusal, text, expected):
    assert expected in refusal("a.csv", text)


@pytest.mark.parametrize("separator", ";,")
def test_tags_are_never_taken_for_intents(refusal, separator):
    rows = ["go to Ulm|o o b-city", "to Rome|o b-city", "fly me to Oslo|o o o b-city"]
    assert "line 1: this row has IOB tags" in refusal("a.txt", "\n".join(rows).replace("|", separator))


def test_intents_that_look_alike_are_reported_on_loading(load, lines_of):
    domain = load("a.csv", "text,intent\na,café\nb,CAFÉ\nc,cafe\u0301\nd,café.")
    assert lines_of(domain.problems, "look alike") == [3, 4, 5]
