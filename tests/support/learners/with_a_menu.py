import random

NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
         "jack", "queen", "king", "ace"]


def new_game():
    deck = []
    for suit in ["spades", "hearts", "clubs", "diamonds"]:
        for worth, name in enumerate(NAMES):
            deck.append({"card": f"{name} of {suit}", "worth": worth})
    random.shuffle(deck)
    return {"name": "Jack", "hand": deck[:26]}, {"name": "Computer", "hand": deck[26:]}


player, computer = new_game()
while True:
    print("1) Flip   2) Count   q) Quit")
    choice = input("Choose: ")
    if choice == "1":
        mine, theirs = player["hand"].pop(0), computer["hand"].pop(0)
        print(mine["card"], "/", theirs["card"])
        winner = player if mine["worth"] >= theirs["worth"] else computer
        winner["hand"] += [mine, theirs]
    elif choice == "2":
        print(len(player["hand"]), "cards")
    elif choice == "q":
        print("Bye!")
        exit()
    else:
        print("I don't know that one.")
