- input: |
    1abc2
    pqr3stu8vwx
    a1b2c3d4e5f
    treb7uchet
  part_1: 142

- input: |
    two1nine
    eightwothree
    abcone2threexyz
    xtwone3four
    4nineeightseven2
    zoneight234
    7pqrstsixteen
  part_2: 281
