# A small domain that uses every kind of slot.
intents:
  book_flight: |
    fly from [Oslo](origin) to [Rome](destination)
    book a flight to [Paris](destination)
    I need a plane from [Oslo](origin)
    get me to {destination} from {origin}
    find flights to {destination} for {passengers} people
    show flights leaving {origin}
  order_coffee: |
    a [small](size) coffee please
    I would like a [small](size) latte
    make me a {size} cappuccino
    one espresso please
    brew some coffee
  call: |
    call [Mia](contact)
    phone [Tom Baker](contact) please
    give {contact} a ring
    dial {contact}

slots:
  origin: city
  destination: city
  passengers: number
  size: size
  contact: contact

lists:
  city:
    values:
      - Oslo
      - Rome
      - Paris
      - Pune
      - Berlin
      - {value: New York, synonyms: [NYC, the big apple], id: JFK}
  size:
    closed: true
    values:
      - small
      - medium
      - {value: large, synonyms: [jumbo]}
  contact: [Mia, Tom Baker, Noor, Ravi Kumar]
