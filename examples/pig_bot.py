# A Pig strategy of your own: tossup sim pig --bot "python3 examples/pig_bot.py"
import json
import sys

for line in sys.stdin:
    question = json.loads(line)
    position, goal = question["position"], question["options"]["goal"]
    enough = position["turn"] >= 20 or position["me"] + position["turn"] >= goal
    # Without flush=True, Python keeps the answer in a buffer and Tossup never sees it.
    print("hold" if enough else "roll", flush=True)
