// golomb MARKS: the length of the shortest Golomb ruler, as a program to set against Gecode's.
#include <backtrack/optimize.hpp>
#include <iostream>
#include <string>

#include "models/general.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::cout << backtrack::minimize(models::golomb{std::stoi(argv[1])}).value.value().length << '\n';
}
