# A travel desk, in Rasa's YAML format. Give each intent ten or more examples, worded
# as differently as your users would. Mark an entity as [text](type).
version: "3.1"
nlu:
- intent: greet
  examples: |
    - hi
    - hello
    - hey there
    - good morning
    - good evening
    - hello, is anyone there?
    - hi, how are you
    - hey
    - good afternoon
    - hiya
    - hello again
    - hi there

- intent: thank
  examples: |
    - thanks
    - thank you
    - thanks a lot
    - thank you very much
    - many thanks for your help
    - great, thanks
    - that helps, thank you
    - cheers
    - much appreciated
    - perfect, thanks so much
    - I appreciate your help
    - thanks, that is all

# A role tells two entities of one type apart.
- intent: book_flight
  examples: |
    - book a flight from [London]{"entity": "city", "role": "from"} to [Paris]{"entity": "city", "role": "to"}
    - I want to fly to [Madrid]{"entity": "city", "role": "to"} [tomorrow](day)
    - a ticket to [Berlin]{"entity": "city", "role": "to"} from [Vienna]{"entity": "city", "role": "from"} please
    - I need a flight from [New York]{"entity": "city", "role": "from"} to [Istanbul]{"entity": "city", "role": "to"} on [Monday](day)
    - are there flights to [Tokyo]{"entity": "city", "role": "to"} on [Friday](day)?
    - get me a seat from [Dublin]{"entity": "city", "role": "from"} to [Rome]{"entity": "city", "role": "to"}
    - find me a plane ticket to [San Francisco]{"entity": "city", "role": "to"}
    - what flights leave from [Oslo]{"entity": "city", "role": "from"} [today](day)?
    - can I fly from [Athens]{"entity": "city", "role": "from"} to [Amsterdam]{"entity": "city", "role": "to"} on [Saturday](day)
    - I'd like to book a trip to [Lisbon]{"entity": "city", "role": "to"}
    - I need two tickets from [Beijing]{"entity": "city", "role": "from"} to [Sydney]{"entity": "city", "role": "to"}
    - show me the cheapest flight to [Cairo]{"entity": "city", "role": "to"} from [Milan]{"entity": "city", "role": "from"}
    - one way from [LA]{"entity": "city", "role": "from"} to [Chicago]{"entity": "city", "role": "to"} [tomorrow](day)
    - I want to book a flight
    - reserve a return ticket from [Prague]{"entity": "city", "role": "from"} to [London]{"entity": "city", "role": "to"}
    - fly me from [Paris]{"entity": "city", "role": "from"} to [NYC]{"entity": "city", "role": "to"}

- intent: cancel_booking
  examples: |
    - cancel booking [AB3C7D](booking_code)
    - I want to cancel my flight
    - please cancel my reservation [QZ81KP](booking_code)
    - I can't travel any more, call the trip off
    - cancel my ticket to [Berlin]{"entity": "city", "role": "to"}
    - how do I cancel and get a refund?
    - I'd like my money back for [MN5T2R](booking_code)
    - drop my booking, the code is [XY77AB](booking_code)
    - I no longer need the flight on [Tuesday](day)
    - can you cancel the trip for me
    - refund my ticket please
    - my plans changed, I need to cancel

- intent: flight_status
  examples: |
    - is my flight on time?
    - is the flight from [Rome]{"entity": "city", "role": "from"} delayed
    - what is the status of booking [HT6Y4W](booking_code)
    - when does the plane from [Tokyo]{"entity": "city", "role": "from"} land?
    - has my flight been delayed
    - which gate does the flight to [Vienna]{"entity": "city", "role": "to"} leave from
    - any delays [today](day)?
    - what time do we board
    - check the status of [PL20QX](booking_code)
    - has the plane to [Dublin]{"entity": "city", "role": "to"} departed yet
    - how late is my flight
    - when will we arrive in [Athens]{"entity": "city", "role": "to"}?

- intent: baggage
  examples: |
    - how heavy can my bag be?
    - how many bags can I bring
    - what is the baggage allowance
    - can I take a suitcase on board?
    - how much does extra luggage cost
    - what size can my hand luggage be
    - add a bag to booking [RW4D9S](booking_code)
    - is a checked bag included?
    - can I bring my skis as luggage
    - my suitcase weighs 25 kilos, is that ok
    - what is the weight limit for baggage
    - do I pay for a carry-on bag

- intent: weather
  examples: |
    - what's the weather in [Paris](city)?
    - will it rain in [London](city) [tomorrow](day)
    - is it cold in [Oslo](city) [today](day)
    - weather forecast for [Madrid](city)
    - how hot is it in [Cairo](city)
    - do I need an umbrella in [Amsterdam](city) on [Sunday](day)?
    - is it going to snow in [Vienna](city) on [Wednesday](day)
    - what is the temperature in [New York](city)
    - will it be sunny on [Thursday](day)?
    - how is the weather in [Tokyo](city)
    - is it raining in [Milan](city)
    - what's the forecast for [tomorrow](day)

# A listed value is found even if no example above holds it.
- lookup: city
  examples: |
    - Amsterdam
    - Athens
    - Beijing
    - Berlin
    - Cairo
    - Chicago
    - Dublin
    - Helsinki
    - Istanbul
    - Lisbon
    - London
    - Los Angeles
    - Madrid
    - Milan
    - New York
    - Oslo
    - Paris
    - Prague
    - Reykjavik
    - Rome
    - San Francisco
    - Sydney
    - Tokyo
    - Vienna
    - Warsaw
    - Zurich

- lookup: day
  examples: |
    - today
    - tomorrow
    - Monday
    - Tuesday
    - Wednesday
    - Thursday
    - Friday
    - Saturday
    - Sunday

# Two letters, a digit and three more letters or digits.
- regex: booking_code
  examples: |
    - \b[A-Z]{2}\d[A-Z\d]{3}\b

# An entity written in one of these ways gets the synonym's name as its value.
- synonym: New York
  examples: |
    - NYC
    - New York City

- synonym: Los Angeles
  examples: |
    - LA
