"""scikit-learn's LinearSVC on TF-IDF word 1-2-grams and character 1-5-grams.

Its times include making the features.
"""

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.svm import LinearSVC

from peers.trial import read_trial, reply, timed


def make_model(*, by_character: bool) -> Pipeline:
    word = r"\S" if by_character else r"\w+"
    return make_pipeline(
        make_union(
            TfidfVectorizer(token_pattern=word, ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 5), sublinear_tf=True),
        ),
        LinearSVC(random_state=0),
    )


def main() -> None:
    trial = read_trial()
    texts = [example["text"] for example in trial.train]
    intents = [example["intent"] for example in trial.train]
    model = make_model(by_character=trial.by_character)
    _, train_seconds = timed(lambda: model.fit(texts, intents))
    guesses, text_seconds = trial.predict(lambda: model.predict(trial.test))
    reply(
        [{"text": text, "intent": guess} for text, guess in zip(trial.test, guesses, strict=True)],
        train_seconds,
        text_seconds,
    )


if __name__ == "__main__":
    main()
