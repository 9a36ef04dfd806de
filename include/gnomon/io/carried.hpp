// What a program carries from one step to the next besides its state, so that checkpoints hold it.
#pragma once

#include <gnomon/core/number_text.hpp>
#include <gnomon/evaluation/running_sum.hpp>
#include <gnomon/io/running_mean.hpp>
#include <sstream>

namespace gnomon {

/// What a program carries from step to step besides its state, for checkpoints: a list of fields,
/// values, means and sums, each under a name of its own. All ranks make the same list.
class Carried {
 public:
  /// Lists a field under its own name, and shares its memory. It must have values before the first
  /// checkpoint.
  void add(const AnyField& field);
  /// Lists a mean in progress under a name, and shares it.
  void add(const std::string& name, const RunningMean& mean);
  /// Lists a sum in progress under a name, and shares it.
  template <class V, class Space>
  void add(const std::string& name, const RunningSum<V, Space>& sum) {
    add_text(
        name, [sum] { return sum.text(); }, [sum](const std::string& text) { sum.set_text(text); });
  }

  /// Lists a new variable, which lasts as long as this list, and must be the same on all ranks. It
  /// is a number, or anything else that a stream writes and reads back, such as a random engine.
  template <class T>
  T& value(const std::string& name, T initial) {
    const auto kept = std::make_shared<T>(std::move(initial));
    add_text(
        name, [kept] { return text_of(*kept); },
        [kept, name](const std::string& text) { parse(name, text, *kept); });
    return *kept;
  }

  /// Collective: adds it all to what `write_state` will be given. ClimaCore's format has no place
  /// for the fields and the means, so they are then left out.
  void save(StateInfo& info, WriteOptions& options) const;
  /// Collective: sets it all from a file. Returns the names of what the file lacks, which stays as
  /// it is.
  [[nodiscard]] std::vector<std::string> load(const StateFile& file) const;

  /// Whether the list has a field or a mean.
  bool has_fields() const;

 private:
  struct Item {
    std::string name;
    bool has_fields;
    std::function<void(StateInfo&, WriteOptions&)> save;
    /// Returns whether the file has it.
    std::function<bool(const StateFile&)> load;
  };

  template <class T>
  static std::string text_of(const T& value) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
      return shortest_text(static_cast<double>(value));
    } else if constexpr (std::is_integral_v<T>) {
      return std::to_string(+value);
    } else {
      std::ostringstream out;
      out.precision(40);
      out << value;
      return out.str();
    }
  }

  template <class T>
  static void parse(const std::string& name, const std::string& text, T& value) {
    constexpr bool is_byte = std::is_integral_v<T> && sizeof(T) == 1;  // a character, to a stream
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double> || is_byte) {
      value = static_cast<T>(number_in(name, text));
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = text;
    } else {
      std::istringstream in(text);
      if (char more = 0; !(in >> value) || in >> more) refuse(name, text);
    }
  }

  static double number_in(const std::string& name, const std::string& text);
  [[noreturn]] static void refuse(const std::string& name, const std::string& text);
  void add_text(const std::string& name, const std::function<std::string()>& get,
                const std::function<void(const std::string&)>& set);
  void add_item(Item item);

  std::vector<Item> m_items;
};

}  // namespace gnomon
