/* Turns a list of up to 14 types into a function's parameters, and into arguments that pass them
 * on. They are numbered from the end, so the last is always `word1`. */
#pragma once

#define DECLARE(...) JOIN(DECLARE_, LENGTH(__VA_ARGS__))(__VA_ARGS__)
#define PASS(...) JOIN(PASS_, LENGTH(__VA_ARGS__))

#define JOIN(start, end) JOIN_NOW(start, end)
#define JOIN_NOW(start, end) start##end
#define LENGTH(...) FIFTEENTH(__VA_ARGS__, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define FIFTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, wanted, ...) wanted

#define DECLARE_1(type) type word1
#define DECLARE_2(type, ...) type word2, DECLARE_1(__VA_ARGS__)
#define DECLARE_3(type, ...) type word3, DECLARE_2(__VA_ARGS__)
#define DECLARE_4(type, ...) type word4, DECLARE_3(__VA_ARGS__)
#define DECLARE_5(type, ...) type word5, DECLARE_4(__VA_ARGS__)
#define DECLARE_6(type, ...) type word6, DECLARE_5(__VA_ARGS__)
#define DECLARE_7(type, ...) type word7, DECLARE_6(__VA_ARGS__)
#define DECLARE_8(type, ...) type word8, DECLARE_7(__VA_ARGS__)
#define DECLARE_9(type, ...) type word9, DECLARE_8(__VA_ARGS__)
#define DECLARE_10(type, ...) type word10, DECLARE_9(__VA_ARGS__)
#define DECLARE_11(type, ...) type word11, DECLARE_10(__VA_ARGS__)
#define DECLARE_12(type, ...) type word12, DECLARE_11(__VA_ARGS__)
#define DECLARE_13(type, ...) type word13, DECLARE_12(__VA_ARGS__)
#define DECLARE_14(type, ...) type word14, DECLARE_13(__VA_ARGS__)

#define PASS_1 word1
#define PASS_2 word2, PASS_1
#define PASS_3 word3, PASS_2
#define PASS_4 word4, PASS_3
#define PASS_5 word5, PASS_4
#define PASS_6 word6, PASS_5
#define PASS_7 word7, PASS_6
#define PASS_8 word8, PASS_7
#define PASS_9 word9, PASS_8
#define PASS_10 word10, PASS_9
#define PASS_11 word11, PASS_10
#define PASS_12 word12, PASS_11
#define PASS_13 word13, PASS_12
#define PASS_14 word14, PASS_13
