# An airline's assistant. Origin and destination share one list, and codes are found by pattern.
format: 1
language: en

intents:
  search_flights:
    phrases: |
      flights from [Oslo](origin) to [Rome](destination) [tomorrow](date)
      I need to get to [Nairobi](destination) from [London](origin)
      book [two](passengers) [business class](cabin) seats to [Tokyo](destination)
      what leaves [Boston](origin) on [Friday](date)
      fly me to {destination}
      find a flight out of {origin} on {date}
      {origin} to {destination} in {cabin}
      I want to travel to {destination} on {date}, leaving from {origin}
      tickets for {passengers} people from {origin} to {destination}
      is there anything to {destination} {date}
      I'd like to book a flight
    replies: |
      from {origin}
      to {destination}
      {passengers} of us

  flight_status: |
    is [BA117](flight) on time
    status of flight [LH 404](flight)
    has the plane from [Madrid](origin) landed
    when does {flight} arrive in {destination}
    is my flight to {destination} delayed
    which gate does {flight} leave from
    track {flight}

  change_booking: |
    move booking [K7Q2ZP](booking) to [next Monday](date)
    upgrade me to [first class](cabin)
    change my flight to {date}
    can I switch booking {booking} to {cabin}
    I want to rebook {booking}
    reschedule my trip to {destination}

  cancel_booking: |
    cancel booking [X4M9TB](booking)
    I'm not going to [Paris](destination) after all, cancel it
    refund my ticket, the reference is {booking}
    cancel my flight on {date}
    call off my trip

  add_bags: |
    add [one](bags) bag to booking [R2D8LW](booking)
    I'm bringing [3](bags) suitcases
    I need extra luggage
    check {bags} bags on {flight}
    can I pay for {bags} more bags

slots:
  origin: city
  destination: city
  date: date
  passengers: number
  bags: number
  cabin: cabin
  flight: flight_number
  booking: booking_reference

lists:
  city: {file: lists/cities.txt}
  cabin:
    closed: true
    values:
      - {value: economy, synonyms: [economy class, coach], id: Y}
      - {value: premium economy, synonyms: [premium], id: W}
      - {value: business, synonyms: [business class], id: J}
      - {value: first, synonyms: [first class], id: F}
  flight_number:
    patterns: '[A-Z]{2} ?\d{2,4}'
    values: [AF22, KL 1001, UA930, EK 17, SK4035, QF 63]
  booking_reference:
    patterns: '[A-Z]\d[A-Z]\d[A-Z]{2}'
    values: [B3N6HC, T8V1QA, M5J4YD, F9C7UE]

out_of_scope:
  - order a pizza
  - tell me a joke
  - set an alarm for seven
