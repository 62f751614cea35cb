"""Rasa's default pipeline, read from the file that `rasa init` takes its suggestion from."""

import asyncio
import json
from importlib.resources import files
from typing import Any

from rasa.core.agent import Agent
from rasa.model_training import train_nlu
from rasa.shared.utils.io import read_yaml

from peers.kept import Clock, read_job


def default_config(language: str) -> dict[str, Any]:
    suggested = files("rasa.engine.recipes") / "config_files" / "default_config.yml"
    config: dict[str, Any] = read_yaml(suggested.read_text())
    del config["policies"]
    config.update(language=language, assistant_id="bench")
    for step in config["pipeline"]:
        if step["name"] == "WhitespaceTokenizer" and language == "zh":
            step["name"] = "JiebaTokenizer"
        if "epochs" in step:
            step["random_seed"] = 1
    return config


def predict(agent: Agent, text: str) -> dict[str, Any]:
    reply = asyncio.run(agent.parse_message(text))
    ranking = [*reply.get("intent_ranking", []), reply["intent"]]
    return {
        "intent": next((i["name"] for i in ranking if i["name"] != "nlu_fallback"), None),
        "entities": [{k: e[k] for k in ("entity", "start", "end")} for e in reply["entities"]],
    }


def main() -> None:
    clock, job = Clock(), read_job()
    config = job.folder / "config.yml"
    # A set's name starts with its language.
    config.write_text(json.dumps(default_config(job.data.name.partition("-")[0])))
    data = job.data / "train.yml"
    model = train_nlu(str(config), str(data), str(job.folder), fixed_model_name="model")
    seconds = clock.read()
    agent = Agent.load(model)
    job.reply_with(
        [predict(agent, text) for text in job.texts("test")],
        train_seconds=seconds,
        import_seconds=clock.imports,
    )


if __name__ == "__main__":
    main()
