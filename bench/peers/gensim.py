"""gensim's word2vec. Its time runs from reading the text to writing the vectors."""

import json
import sys
import time

from gensim.models import Word2Vec


def main() -> None:
    text, output, method, threads, epochs = sys.argv[1:]
    start = time.perf_counter()
    # corpus_file is gensim's fastest input: its threads do not wait for Python.
    model = Word2Vec(
        corpus_file=text,
        sg=int(method == "word2vec"),
        # The original tool's rates, which niyet has too. gensim's default is 0.025 for both.
        alpha=0.025 if method == "word2vec" else 0.05,
        vector_size=100,
        window=5,
        min_count=5,
        negative=5,
        epochs=int(epochs),
        workers=int(threads),
    )
    model.wv.save_word2vec_format(output, binary=True)
    print(json.dumps({"Seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
