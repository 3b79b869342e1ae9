import dataclasses
import doctest
import inspect
import typing

import pytest

import inroad
from inroad import _native, _types

PUBLIC = [getattr(inroad, name) for name in inroad.__all__]


def test_the_examples_of_methods_run():
    """pytest passes over these, since a class and its methods name different modules."""
    runner = doctest.DocTestRunner()
    for public in PUBLIC:
        if public.__module__ == "inroad":
            for test in doctest.DocTestFinder().find(public, module=False, globs=vars(inroad)):
                runner.run(test)
    assert runner.failures == 0 < runner.tries


def test_the_fields_of_records_have_types_that_resolve():
    for record in filter(dataclasses.is_dataclass, PUBLIC):
        fields = {field.name for field in dataclasses.fields(record)}
        assert fields <= typing.get_type_hints(record).keys()


@pytest.mark.parametrize(("question", "keywords"), _native.question_keywords().items())
def test_the_annotations_have_the_keywords_that_a_question_reads(question, keywords):
    named = inspect.signature(getattr(inroad.World, question)).parameters.keys() - {"self", "query"}
    annotated = getattr(_types, f"{question.title()}Keys").__annotations__.keys()
    assert named | annotated == set(keywords)


def test_the_annotations_of_check_have_the_keywords_of_what_it_checks():
    keywords = _native.question_keywords()
    checked = {*keywords["route"], *keywords["connect"], *keywords["seal"]}
    assert _types.CheckKeys.__annotations__.keys() == checked
