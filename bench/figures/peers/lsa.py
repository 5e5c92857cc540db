"""Times scikit-learn and gensim from paragraphs to a semantic space with log-entropy weights.

Usage: python -m figures.peers.lsa FILE DIMENSIONS REPEATS
"""

import json
import sys
import timeit
from pathlib import Path
from typing import Any

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LogEntropyModel, LsiModel
from gensim.utils import simple_preprocess
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer

from figures.data import paragraphs


def scikit_learn(texts: list[str], dimensions: int) -> tuple[Any, Any]:
    """Give the weighted matrix and its decomposition."""
    matrix = CountVectorizer(min_df=2, dtype=np.float32).fit_transform(texts)
    terms, counts = matrix.indices, matrix.data
    shares = counts / np.bincount(terms, counts)[terms]
    weights = 1 + np.bincount(terms, shares * np.log(shares)) / np.log(len(texts))
    matrix.data = (np.log1p(counts) * weights[terms]).astype(np.float32)
    return matrix, TruncatedSVD(dimensions, random_state=0).fit(matrix)


def gensim(texts: list[str], dimensions: int) -> None:
    tokens = list(map(simple_preprocess, texts))
    dictionary = Dictionary(tokens)
    dictionary.filter_extremes(no_below=2, no_above=1, keep_n=None)
    counts = list(map(dictionary.doc2bow, tokens))
    LsiModel(LogEntropyModel(counts)[counts], dimensions, dictionary, dtype=np.float32, random_seed=0)


def main(texts: list[str], dimensions: int, repeats: int) -> None:
    matrix, space = scikit_learn(texts, dimensions)
    figures = {
        "scikit-learn s": min(timeit.repeat(lambda: scikit_learn(texts, dimensions), number=1, repeat=repeats)),
        "its variance": float(np.square(space.singular_values_).sum() / np.square(matrix.data).sum()),
        "gensim s": min(timeit.repeat(lambda: gensim(texts, dimensions), number=1, repeat=repeats)),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(paragraphs(Path(sys.argv[1])), int(sys.argv[2]), int(sys.argv[3]))
