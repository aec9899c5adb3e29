// Writes each target's seeds into FOLDER/TARGET/.
#include <filesystem>
#include <fstream>

#include "seeds.h"

int main(int argc, char** argv) {
  for (const pate::FuzzTarget& target : pate::fuzz_targets()) {
    const auto folder = std::filesystem::path(argc > 1 ? argv[1] : "corpus") / target.name;
    std::filesystem::create_directories(folder);
    for (std::size_t index = 0; index < target.seeds.size(); ++index)
      std::ofstream(folder / ("seed-" + std::to_string(index)), std::ios::binary) << target.seeds[index];
  }
}
