# Find a restaurant, book a table, order food.
format: 1
language: en

intents:
  find_restaurant: |
    [thai](cuisine) food in [pune](city)
    find a [cheap](price) [italian](cuisine) place in [Boston](city)
    where can I get [ramen](dish) around here
    I'm in the mood for [Mexican](cuisine)
    any good places to eat near [Lisbon](city)
    show me {price} restaurants
    who serves {dish} in {city}
    recommend a {cuisine} restaurant
    I'm hungry, what's nearby
    looking for somewhere {price} that does {dish}
    are there any {cuisine} spots in {city}

  book_table: |
    book a table for [two](people) at [Luigi's](restaurant) [tomorrow](date) at [7 pm](time)
    reserve [The Golden Lotus](restaurant) for [Friday](date)
    I need a table for [6](people) people at [noon](time)
    can you get us into {restaurant} at {time}
    make a reservation for {people} on {date}
    table for {people} at {restaurant} please
    I'd like to book {restaurant} for {date} at {time}
    we are a party of {people} and want to come {date}
    reserve a table

  cancel_booking: |
    cancel my reservation
    cancel the table at [Casa Verde](restaurant)
    we can't make it [tonight](date), drop the booking
    call off my {time} reservation at {restaurant}
    I no longer need the table on {date}
    please remove our booking for {date}

  order_food: |
    order [two](quantity) [large](size) [margherita pizzas](dish) from [Luigi's](restaurant)
    get me a [small](size) [pad thai](dish) delivered
    I'd like [3](quantity) [burritos](dish) to go
    deliver {dish} from {restaurant}
    can I have a {size} {dish} for takeaway
    add {quantity} {dish} to my order
    send over some {dish} and {dish}
    place an order with {restaurant}

  opening_hours: |
    when does [Saffron House](restaurant) open
    is [the Blue Door](restaurant) open on [Sunday](date)
    what time does {restaurant} close {date}
    opening hours for {restaurant}
    will {restaurant} still be open at {time}
    how late are they open

slots:
  cuisine: cuisine
  dish: dish
  city: city
  restaurant: restaurant
  price: price
  size: size
  people: number
  quantity: number
  date: date
  time: time

lists:
  city: {file: lists/cities.txt}
  dish: {file: lists/dishes.txt}
  restaurant: {file: lists/restaurants.txt}
  cuisine:
    - Thai
    - Italian
    - Mexican: [Tex-Mex]
    - Indian: [South Indian, North Indian]
    - Chinese: [Sichuan, Cantonese]
    - Japanese
    - Korean
    - Vietnamese
    - French
    - Greek
    - Lebanese
    - Ethiopian
    - barbecue: [BBQ]
    - vegetarian: [veggie]
  price:
    - cheap: [inexpensive, affordable, budget]
    - moderate: [mid-range, reasonably priced]
    - expensive: [fancy, upscale, high-end]
  size:
    closed: true
    values:
      - {value: small, synonyms: [little], id: S}
      - {value: medium, synonyms: [regular], id: M}
      - {value: large, synonyms: [big, jumbo], id: L}

out_of_scope:
  - what's the weather like
  - play some jazz
  - book me a flight
