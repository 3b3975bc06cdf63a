- input: |
    forward 5
    down 5
    forward 8
    up 3
    down 8
    forward 2
  part_1: 150
  part_2: 900
