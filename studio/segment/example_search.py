"""The search for records around the values of one or two examples, as learning does it."""

from collections.abc import Collection, Sequence

from studio.page import Node, Page
from studio.segment.candidates.elements import ElementSegmentation, element_segmentations
from studio.segment.candidates.pruning import Pruning
from studio.segment.candidates.separators import separator_segmentations
from studio.segment.candidates.transposed import transposed_segmentations
from studio.segment.examples import Example, ExampleSegmentation
from studio.segment.features.example_fit import element_features, separator_features, transposed_features
from studio.segment.features.nesting import Nesting
from studio.segment.segmentation import best_of
from studio.segment.weights import SEGMENTATION


def segment_by_examples(
    page: Page, contexts: Sequence[Node], examples: Sequence[Example], list_names: Collection[str] = ()
) -> ExampleSegmentation | None:
    """Return the best segmentation that gives each example a record of its own, or None if there is none.

    `contexts` hold the records: the documents, or the records of the outer list. `list_names` are the names whose
    values the user gave as lists.
    """
    return best_of(example_candidates(page, contexts, examples, list_names))


def example_candidates(
    page: Page, contexts: Sequence[Node], examples: Sequence[Example], list_names: Collection[str] = ()
) -> list[ExampleSegmentation]:
    """Return the candidates of every generator, each with its features."""
    by_elements = _element_candidates(page, contexts, examples, list_names)
    rival = best_of(by_elements)
    candidates: list[ExampleSegmentation] = list(by_elements)
    for transposed in transposed_segmentations(page, contexts, examples):
        transposed.features = transposed_features(transposed, rival)
        candidates.append(transposed)
    if rival is None or not _has_an_element_for_each_record(rival):
        for separated in separator_segmentations(contexts, examples):
            separated.features = separator_features(separated, rival)
            candidates.append(separated)
    return candidates


def _element_candidates(
    page: Page, contexts: Sequence[Node], examples: Sequence[Example], list_names: Collection[str]
) -> list[ElementSegmentation]:
    candidates = []
    coarser: list[ElementSegmentation] = []
    pruning = Pruning(contexts)
    for candidate in element_segmentations(contexts, examples, pruning):
        nesting = Nesting(page, examples, list_names, candidate, tuple(coarser))
        candidate.features = element_features(nesting)
        candidates.append(candidate)
        if candidate.score > 0:
            coarser.append(candidate)
        if _is_faultless(candidate):
            pruning.add(candidate)
    return candidates


def _is_faultless(candidate: ElementSegmentation) -> bool:
    return not candidate.is_range and all(SEGMENTATION[name] * count >= 0 for name, count in candidate.features.items())


def _has_an_element_for_each_record(candidate: ElementSegmentation) -> bool:
    return candidate.sure_count > 1 and not candidate.shared and not candidate.is_range
