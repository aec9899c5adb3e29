#pragma once

#include <map>

#include "api/options.h"
#include "formats/reader.h"

namespace pate {

// A file that a host can open.
struct Input {
  std::string name;  // for messages
  std::function<Reader()> open;
  std::string path{};  // the same for every way of naming one file, if the host has files
};

// One job's options and inputs. Each value is checked against its row of the table as it is set.
class Request {
 public:
  using Value = std::variant<bool, double, std::vector<double>, std::string, std::vector<std::string>,
                             std::vector<Input>>;

  Request(Jobs job, Host host) : job_(job), host_(host) {}

  [[nodiscard]] Jobs job() const { return job_; }

  // The rows that this job takes, in the table's order.
  [[nodiscard]] std::vector<const Option*> options() const;

  void set(const Option& option, Value value);

  // Refuses an option that the job does not take.
  void set(OptionName name, Value value);

  // From what a person typed, for any type that has one value and is not a file. Numbers are read strictly.
  void set_typed(const Option& option, const std::string& text);

  // Refuses a request that lacks a required option, or whose options contradict each other.
  void require_whole() const;

  // Whether what the option goes only with is given.
  [[nodiscard]] bool allows(const Option& option) const;

  [[nodiscard]] bool takes(OptionName name) const { return row(name.text) != nullptr; }
  [[nodiscard]] bool has(OptionName name) const { return values_.contains(name.text); }

  // Each gives the value, or else the default, or else zero or nothing.
  [[nodiscard]] bool flag(OptionName name) const { return value_or(name.text, false); }
  [[nodiscard]] double number(OptionName name) const;
  [[nodiscard]] int whole(OptionName name) const { return static_cast<int>(number(name)); }
  [[nodiscard]] std::vector<double> numbers(OptionName name) const {
    return value_or<std::vector<double>>(name.text, {});
  }
  [[nodiscard]] std::string text(OptionName name) const;
  [[nodiscard]] std::vector<std::string> texts(OptionName name) const {
    return value_or<std::vector<std::string>>(name.text, {});
  }
  [[nodiscard]] std::vector<Input> inputs(OptionName name) const {
    return value_or<std::vector<Input>>(name.text, {});
  }

  // The option must have been given.
  [[nodiscard]] Input input(OptionName name) const { return inputs(name).at(0); }

 private:
  [[nodiscard]] const Option* row(std::string_view name) const;

  template <typename Type>
  [[nodiscard]] Type value_or(std::string_view name, Type otherwise) const {
    const auto found = values_.find(name);
    return found == values_.end() ? otherwise : std::get<Type>(found->second);
  }

  Jobs job_;
  Host host_;
  std::map<std::string_view, Value> values_;
};

}  // namespace pate
