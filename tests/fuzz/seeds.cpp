#include "seeds.h"

#include "data/ledger_file.h"
#include "data/privacy_file.h"
#include "data/schema_file.h"
#include "data/votes_file.h"
#include "model/model.h"
#include "targets.h"

namespace pate {
namespace {

using namespace std::string_literals;

constexpr std::string_view kUserSchema =
    R"({"age": {"range": [17, 90.5]}, "sex": {"categories": ["f", "m", 3]},
        "day": {"range": ["2020-01-01", "2024-12-31"]}})";

Schema small_schema() {
  Reader reader = Reader::of("schema", kUserSchema);
  return read_user_schema(reader);
}

// Zeros and ones, which serve as pixels, cells, labels or votes.
std::string items(int count, int item_bytes) {
  std::string bytes(static_cast<std::size_t>(count) * item_bytes, 0);
  for (int item = 0; item < count; item += 2) bytes[static_cast<std::size_t>(item) * item_bytes] = 1;
  return bytes;
}

Seeds idx_seeds() {
  Seeds seeds;
  for (const auto& [type, item_bytes] : {std::pair{8, 1}, {9, 1}, {11, 2}, {12, 4}, {13, 4}, {14, 8}}) {
    for (const std::string& shape : {"\4"s, "\4\3"s, "\5\2"s, "\2\100"s, "\2\2\2"s, "\1\10\10\3"s}) {
      std::string file{0, 0, static_cast<char>(type), static_cast<char>(shape.size())};
      int count = 1;
      for (const char size : shape) {
        file += {0, 0, 0, size};
        count *= size;
      }
      seeds.push_back(file + items(count, item_bytes));
    }
  }
  return seeds;
}

Seeds npy_seeds() {
  Seeds seeds{"\x93NUMPY\2\0\x2b\0\0\0{'descr':'|u1','fortran_order':,'shape':(1)\1"s};
  for (const std::string& type : {"|u1"s, "|b1"s, "<i8"s, ">i2"s, "<f2"s, "<f4"s, ">f8"s}) {
    for (const auto& [shape, count] : {std::pair{"4,", 4},
                                       {"4, 3", 12},
                                       {"5, 2", 10},
                                       {"2, 64", 128},
                                       {"2, 2, 2", 8},
                                       {"1, 3, 8, 8", 192}}) {
      seeds.push_back(concat("{'descr': '", type, "', 'fortran_order': ", count % 3 == 0 ? "True" : "False",
                             ", 'shape': (", shape, "), }\n", items(count, type[2] - '0')));
    }
  }
  return seeds;
}

Seeds csv_seeds() {
  Seeds seeds;
  for (const char* text :
       {"name,age,sex,day,label\nP1,31,f,2021-03-04,yes\n\"P, "
        "\"\"2\"\"\",4.5e1,m,2022-12-31T10:00,0\nP1,NA,,,1\n",
        "\xEF\xBB\xBFTitle\r\n\r\nname;age;sex;day;label\r\nÄ;1.234,5;F;31.01.2021;1\r\nб;7%;m;1/2/21;0\r\n",
        "sep=\t\nname\tage\tsex\tday\tlabel\n7\t$1,000\tf\t3 Jan 2024\tyes\n007\t(2)\tm\t\t1.0\n",
        "0,1,yes\n3,4,5\n", ",a,b,c\n0,1,0,yes\n1,0,0,1\n", "1,0,1\n0,2,0\n", "label\nyes\n0\n"}) {
    for (char way = '0'; way < '8'; ++way) seeds.push_back(way + std::string(text));
  }
  return seeds;
}

Seeds safetensors_seeds() {
  const Classes classes({"0", "1", "yes"});
  const Features table{TableEncoder(small_schema())};
  const Features projected{table.encoder, Projection{Matrix::Ones(table.width(), 16), RowVector::Ones(16)}};
  const Features image{ImageEncoder{{8, 8, 3}}};
  Seeds seeds;
  for (const std::string& file :
       {write_votes(Votes({1, 2, 0, 0, 0, 3}, 3), 3, classes, {"record", "ab", "cd", {0, 2}}),
        write_model({classes, table, Mlp(std::vector{table.width(), 2, 3})}),
        write_model({classes, projected, Mlp(std::vector{16, 3})}),
        write_model({classes, image, Mlp(std::vector{image.width(), 1, 3})})}) {
    std::uint64_t length = 0;
    file.copy(reinterpret_cast<char*>(&length), sizeof length);
    seeds.push_back(file);
    seeds.push_back(file.substr(sizeof length).insert(length, "\n"));
  }
  return seeds;
}

Seeds ledger_seeds() {
  const Ledger::Entry entry{"2024-01-01T00:00:00Z", "run", "record", {0.5, 1e-5}};
  const Charge gaussian{"votes", Noise::kGaussian, 40, 1.5, 20};
  const Charge laplace{"votes", Noise::kLaplace, 40, 2, 20};
  return {write_ledger({"a.csv", Cost{2, 1e-4}, {entry, entry}}), write_ledger({"a.csv", {}, {}}),
          write_guarantee({1, 1e-5, "record", "pate", {}, {gaussian, gaussian}}),
          write_guarantee({1, 1e-5, "person", "pate", "seeded", {laplace, laplace}})};
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
  return {{"idx", fuzz_idx, idx_seeds()},
          {"npy", fuzz_npy, npy_seeds()},
          {"csv", fuzz_csv, csv_seeds()},
          {"safetensors", fuzz_safetensors, safetensors_seeds()},
          {"ledger", fuzz_ledger, ledger_seeds()},
          {"schema", fuzz_schema, {std::string(kUserSchema), write_stored_schema(small_schema())}}};
}

}  // namespace pate
