format: 1

intents:
  find_restaurant: |
    find me some [korean](cuisine) food in [Seattle](city)
    is there an [affordable](price) [Greek](cuisine) restaurant nearby
    where do they serve [dumplings](dish) in [Bombay](city)
    I feel like [Peruvian](cuisine)
    good places for dinner in [Valencia](city)
    show me [upscale](price) places in [NYC](city)
  book_table: |
    book [Chez Margot](restaurant) for [four](people) at [8 pm](time)
    I want a table for [3](people) on [Saturday](date)
    reserve a table at [Harbour Grill](restaurant) [tomorrow](date)
    can we get a table at [The Rusty Anchor](restaurant) at [6:30](time)
    make a booking for [ten](people) people
  cancel_booking: |
    cancel our table for [tomorrow](date)
    please cancel my booking at [Sakura Garden](restaurant)
    we won't need the reservation after all
  order_food: |
    order a [jumbo](size) [pepperoni pizza](dish)
    deliver [four](quantity) [tacos](dish) from [Taco Norte](restaurant)
    I'd like [butter chicken](dish) and [garlic bread](dish) to go
    add [2](quantity) [medium](size) [fries](dish) to the order
  opening_hours: |
    what time does [Little Athens](restaurant) open on [Monday](date)
    is [Bistro 21](restaurant) open at [11 pm](time)
    when does [Seoul Bowl](restaurant) close

out_of_scope:
  - turn off the bedroom lights
  - who won the match last night
  - how do I reset my password
