format: 1

intents:
  search_flights: |
    show me flights from [Lima](origin) to [Madrid](destination)
    to [Oslo](destination) from [Rome](origin) on [Sunday](date)
    I need [three](passengers) [economy](cabin) tickets to [NYC](destination)
    any flights out of [Cape Town](origin) [tomorrow](date)
    get me to [Reykjavik](destination)
    I want to fly from [Porto](origin) to [Hong Kong](destination) in [business class](cabin)
  flight_status: |
    is flight [AZ610](flight) delayed
    when does [TK 1984](flight) land
    has the flight from [Dubai](origin) arrived yet
    what gate is [DL45](flight) at
  change_booking: |
    change booking [H6P3WS](booking) to [Thursday](date)
    can you upgrade my seat to [premium economy](cabin)
    move my flight to [tomorrow](date)
  cancel_booking: |
    please cancel [Z1A5KK](booking)
    cancel my trip to [Seoul](destination)
    I want a refund for my ticket
  add_bags: |
    add [two](bags) suitcases to [G2E8NV](booking)
    I'd like to check [4](bags) bags
    can I bring more luggage

out_of_scope:
  - how tall is the Eiffel Tower
  - play the next song
  - remind me to water the plants
