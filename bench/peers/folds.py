"""scikit-learn's cross_val_score of the SVM peer, on five stratified folds."""

import json
import sys
from pathlib import Path

from sklearn.model_selection import StratifiedKFold, cross_val_score

from peers.svm import make_model
from peers.trial import read_examples, timed


def main() -> None:
    examples = read_examples(Path(sys.argv[1]))
    texts = [example["text"] for example in examples]
    intents = [example["intent"] for example in examples]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = make_model(by_character=False)
    scores, seconds = timed(lambda: cross_val_score(model, texts, intents, cv=folds))
    json.dump({"seconds": seconds, "accuracy": scores.mean()}, sys.stdout)


if __name__ == "__main__":
    main()
