# Examples to score a model with. Keep them out of the training data.
version: "3.1"
nlu:
- intent: greet
  examples: |
    - hello there
    - hey, good morning
    - hi, anyone here?

- intent: thank
  examples: |
    - thank you so much
    - ok thanks
    - thanks for the help

- intent: book_flight
  examples: |
    - I'd like to fly from [Helsinki]{"entity": "city", "role": "from"} to [Zurich]{"entity": "city", "role": "to"} on [Thursday](day)
    - book me a ticket to [Warsaw]{"entity": "city", "role": "to"}
    - any flights from [Chicago]{"entity": "city", "role": "from"} [tomorrow](day)?
    - I need a seat to [Rome]{"entity": "city", "role": "to"} from [Prague]{"entity": "city", "role": "from"}

- intent: cancel_booking
  examples: |
    - cancel [ZK9M3B](booking_code) please
    - I have to cancel my trip to [Sydney]{"entity": "city", "role": "to"}
    - can I get a refund for my booking?

- intent: flight_status
  examples: |
    - is the plane from [Lisbon]{"entity": "city", "role": "from"} on time
    - status of [DD41TU](booking_code)?
    - is there a delay on my flight

- intent: baggage
  examples: |
    - how much luggage is allowed?
    - can I bring two suitcases
    - what does a second bag cost

- intent: weather
  examples: |
    - is it snowing in [Helsinki](city)?
    - what will the weather be in [Berlin](city) on [Monday](day)
    - forecast for [Zurich](city) [tomorrow](day)

# Off-topic texts, which the model should reject.
- intent: nlu_fallback
  examples: |
    - play some jazz
    - who won the football match
    - qzxvk wjpf
    - set a timer for ten minutes
