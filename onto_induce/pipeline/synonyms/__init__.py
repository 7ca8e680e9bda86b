"""Gives concepts their synonyms, and merges the concepts that are one.

Only the text's own word joins two names: a change of word order, an acronym beside its expansion, or a stated alias.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from onto_induce.analysis.acronyms import Acronym
from onto_induce.analysis.aliases import Alias
from onto_induce.model import Suggestion
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.synonyms.assembly import Assembler, Usage
from onto_induce.pipeline.synonyms.groups import Grouping
from onto_induce.pipeline.synonyms.names import Claim, Name, Names, Statement, gather, in_capitals
from onto_induce.pipeline.synonyms.variants import Variant, attested_variants
from onto_induce.pipeline.terminology import Terminology
from onto_induce.text.general import general_model
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.lemmas import entry
from onto_induce.text.mentions import find

__all__ = ["add_synonyms"]

_LEAST_SUGGESTED = 0.3
_SURE = 0.92
_COMMON_WORD = 3.5  # Zipf
_EVERYDAY_WORD = 4.5
_SHORTEST_KEYWORD = 4  # dictionaries list many shorter abbreviations as words
_DOCUMENTS_PER_WITNESS = 2000
_COMMON_NAME, _LOPSIDED = 100, 15  # uses, and times the uses of the other name


def _is_label(short: str, code: str) -> bool:
    """One letter, or an everyday word in small letters, abbreviates only within its own text."""
    rare = general_model(code).get(short.lower(), 0) < _COMMON_WORD
    return in_capitals(short) or (sum(map(str.isalnum, short)) > 2 and rare)


def _may_be_keyword(claim: Claim, names: Names, language: Language) -> bool:
    """Whether an unsure acronym is an ordinary word whose letters fit by chance, as in "OR (operator)".

    Initials are good evidence. Letters out of a single word, or the very start of the long form, are not.
    """
    short, long = names.text[claim.other].lower(), names.text[claim.main].lower()
    if claim.confidence >= _SURE or not claim.other.in_capitals or not (long.isalpha() or long.startswith(short)):
        return False
    return short in language.function_words or (len(short) >= _SHORTEST_KEYWORD and entry(short, language) is not None)


def _is_settled(claim: Claim, threshold: float, documents: int) -> bool:
    """What is not explicit needs a second document, as does a two-letter form, freely coined, in a large corpus."""
    witnesses = len(claim.documents)
    coined = sum(map(str.isalnum, claim.other.identity)) <= 2 and witnesses * _DOCUMENTS_PER_WITNESS < documents
    return (
        claim.confidence >= threshold and not coined and (claim.explicit or witnesses > 1 or claim.confidence >= _SURE)
    )


def _balanced(claims: Sequence[Claim], index: Index, names: Names, taken: Container[Name]) -> list[Claim]:
    """Without the unsure ones that would give a rare term a very common name, such as "disorder", that is not `taken`.

    One misread sentence would else hand the rare term all the mentions of the common name. Nor is one
    document enough for an everyday word, even if taken: "the disease is also called ..." speaks of one disease.
    """
    named = list(dict.fromkeys(name for claim in claims for name in (claim.main, claim.other)))
    uses = dict(zip(named, find(index, [names.text[name] for name in named]).counts().tolist(), strict=True))

    general = general_model(index.language.code)

    def swamps(claim: Claim) -> bool:
        rare, common = sorted((claim.main, claim.other), key=uses.__getitem__)
        if uses[common] < max(_COMMON_NAME, _LOPSIDED * uses[rare]):
            return False
        everyday = general.get(names.text[common].lower(), 0) >= _EVERYDAY_WORD
        return common not in taken or (everyday and len(claim.documents) == 1)

    return [claim for claim in claims if claim.confidence >= _SURE or not swamps(claim)]


def _join_variants(grouping: Grouping, variants: Sequence[Variant], names: Names) -> None:
    """All that are concepts and, of each label's others, the commonest of each kind."""
    seen = set()
    for variant in sorted(variants, key=lambda variant: -variant.uses):
        kind = variant.label, variant.support.evidence[0].method
        if names.of[variant.text] in grouping.home or kind not in seen:
            grouping.join(names.of[variant.label], names.of[variant.text], variant.support)
        seen.add(kind)


def _suggestions(claims: Sequence[Claim], assembler: Assembler, result: Terminology) -> Iterator[Suggestion]:
    """The earlier suggestions that still make sense and, for each claim that was not followed, a label."""
    home, index, names = assembler.grouping.home, result.index, assembler.names
    taken = {name for group in assembler.groups for name in (*group.names, *group.acronyms)}
    yield from (s for s in result.suggestions if s.kind != "concept" or names.of[s.value] not in taken)
    iris = {group: concept.iri for group, concept in zip(assembler.groups, result.concepts, strict=True)}
    offers: dict[tuple[str, Name], Claim] = {}
    for claim in claims:
        name, other = (claim.main, claim.other) if claim.main in home else (claim.other, claim.main)
        if (group := home.get(name)) and other not in group.names and other not in group.acronyms:
            offers.setdefault((iris[group], other), claim)
    usage = Usage(index, sorted({other for _, other in offers}), names)
    for (iri, other), claim in offers.items():
        yield Suggestion("label", iri, usage.label(other), claim.support(index), index.language.code)


def add_synonyms(
    terminology: Terminology, acronyms: Sequence[Acronym], aliases: Sequence[Alias], options: Options
) -> Terminology:
    """Run it before any stage that links concepts. With the user's own terms it adds labels and merges nothing."""
    index, threshold = terminology.index, options.thresholds.label
    labels = [[label.text for label in concept.labels] for concept in terminology.concepts]
    variants = list(attested_variants(terminology, acronyms))
    shortened = [Statement(a.document, a.long, a.short, "acronym", a.confidence, a.spelled) for a in acronyms]
    shortened = [statement for statement in shortened if _is_label(statement.other.text, index.language.code)]
    renamed = [Statement(a.document, a.term, a.alias, a.pattern, a.confidence, a.stated) for a in aliases]
    texts = [text for own in labels for text in own] + [variant.text for variant in variants]
    texts += [phrase.text for statement in shortened + renamed for phrase in (statement.main, statement.other)]
    names = Names([*texts, *(s.value for s in terminology.suggestions), *options.stop], index.language)
    least, stopped = min(threshold, _LEAST_SUGGESTED), {names.of[text] for text in options.stop}
    expansions, synonyms = (
        [claim for claim in claims if claim.confidence >= least and not stopped & {claim.main, claim.other}]
        for claims in (gather(shortened, names, ordered=True), gather(renamed, names, ordered=False))
    )

    grouping = Grouping([[names.of[text] for text in own] for own in labels], names, merging=not options.terms)
    allowed = [v for v in variants if names.of[v.text] not in stopped and v.support.confidence >= threshold]
    _join_variants(grouping, allowed, names)
    sure = [claim for claim in expansions if _is_settled(claim, threshold, len(index.documents))]
    sure = [claim for claim in sure if not _may_be_keyword(claim, names, index.language)]
    senses = grouping.expand_acronyms(sure, options.max_concepts - len(labels) if options.max_concepts else len(sure))
    settled = [claim for claim in synonyms if _is_settled(claim, threshold, len(index.documents))]
    grouping.join_aliases(_balanced(settled, index, names, {*grouping.home, *senses}), senses)
    grouping.attach_acronyms(senses)

    assembler = Assembler(terminology, grouping, names, keep_preferred=bool(options.terms))
    result = assembler.terminology()
    return replace(result, suggestions=tuple(_suggestions(expansions + synonyms, assembler, result)))
