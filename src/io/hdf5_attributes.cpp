// The attributes of a file, a group or a dataset.
#include <cstring>

#include "hdf5.hpp"

namespace gnomon::detail::hdf5 {

void Node::write_attribute(const std::string& name, hid_t type, const void* values,
                           std::optional<hsize_t> count) const {
  check_count(++m_attributes_written, "attributes");
  spend(1, name.size() + H5Tget_size(type) * count.value_or(1));
  const Id space = own(count ? H5Screate_simple(1, &*count, nullptr) : H5Screate(H5S_SCALAR), name);
  const Id attribute =
      own(has(name) ? H5Aopen(*m_id, name.c_str(), H5P_DEFAULT)
                    : H5Acreate2(*m_id, name.c_str(), type, *space, H5P_DEFAULT, H5P_DEFAULT),
          name);
  check(H5Awrite(*attribute, type, values), name);
}

void Node::set(const std::string& name, const Attribute& value) const {
  const Quiet quiet;
  const auto text_type = [&](std::size_t size) {
    Id type = own(H5Tcopy(H5T_C_S1), name);
    check(H5Tset_size(*type, size), name);
    check(H5Tset_cset(*type, H5T_CSET_UTF8), name);
    return type;
  };
  if (const auto* flag = std::get_if<bool>(&value)) {
    write_attribute(name, H5T_NATIVE_B8, flag);
  } else if (const auto* whole = std::get_if<Index>(&value)) {
    write_attribute(name, H5T_NATIVE_INT64, whole);
  } else if (const auto* single = std::get_if<float>(&value)) {
    write_attribute(name, H5T_NATIVE_FLOAT, single);
  } else if (const auto* real = std::get_if<double>(&value)) {
    write_attribute(name, H5T_NATIVE_DOUBLE, real);
  } else if (const auto* singles = std::get_if<std::vector<float>>(&value)) {
    write_attribute(name, H5T_NATIVE_FLOAT, singles->data(), singles->size());
  } else if (const auto* reals = std::get_if<std::vector<double>>(&value)) {
    write_attribute(name, H5T_NATIVE_DOUBLE, reals->data(), reals->size());
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    if (name.size() + text->size() > longest_text || text->find('\0') != std::string::npos) {
      fail_because(concatenate("the text \"", name, "\" must have at most ", longest_text,
                               " bytes, and none that is zero"));
    }
    // With no room for a terminating zero, as Julia writes it.
    const Id type = text_type(std::max<std::size_t>(text->size(), 1));
    check(H5Tset_strpad(*type, H5T_STR_NULLPAD), name);
    write_attribute(name, *type, text->c_str());
  } else {
    std::vector<const char*> list;
    for (const std::string& item : std::get<std::vector<std::string>>(value)) {
      list.push_back(item.c_str());
    }
    write_attribute(name, *text_type(H5T_VARIABLE), list.data(), list.size());
  }
}

bool Node::has(const std::string& name) const {
  const Quiet quiet;
  return check(H5Aexists(*m_id, name.c_str()), name) > 0;
}

std::vector<std::string> Node::attributes() const {
  const Quiet quiet;
  Listing found;
  check(H5Aiterate2(*m_id, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, Listing::append, &found),
        "listing");
  check_count(found.names.size(), "attributes");
  spend(found.names.size(), found.bytes);
  return found.names;
}

std::pair<Node::Id, std::size_t> Node::open_attribute(const std::string& name,
                                                      std::size_t most) const {
  if (!has(name)) fail_because(this->name() + " has no attribute \"" + name + '"');
  const Id attribute = own(H5Aopen(*m_id, name.c_str(), H5P_DEFAULT), name);
  const hssize_t count = H5Sget_simple_extent_npoints(*own(H5Aget_space(*attribute), name));
  if (count < 1 || static_cast<std::size_t>(count) > most) {
    fail_because(concatenate("the attribute \"", name, "\" has ", count, " values"));
  }
  return {attribute, count};
}

double Node::real(const std::string& name) const {
  const Quiet quiet;
  double value = 0;
  check(H5Aread(*open_attribute(name, 1).first, H5T_NATIVE_DOUBLE, &value), name);
  return value;
}

std::vector<double> Node::reals(const std::string& name) const {
  const Quiet quiet;
  const auto [attribute, count] = open_attribute(name, 1 << 20);
  spend(0, count * sizeof(double));
  std::vector<double> values(count);
  check(H5Aread(*attribute, H5T_NATIVE_DOUBLE, values.data()), name);
  return values;
}

Index Node::integer(const std::string& name) const {
  const Quiet quiet;
  const Id attribute = open_attribute(name, 1).first;
  const bool is_flag = H5Tget_class(*own(H5Aget_type(*attribute), name)) == H5T_BITFIELD;
  Index value = 0;
  check(H5Aread(*attribute, is_flag ? H5T_NATIVE_B64 : H5T_NATIVE_INT64, &value), name);
  return value;
}

std::vector<std::string> Node::texts(const std::string& name) const {
  const Quiet quiet;
  const auto [attribute, count] = open_attribute(name, 16);
  const Id type = own(H5Aget_type(*attribute), name);
  const std::size_t size = H5Tget_size(*type);
  if (H5Tget_class(*type) != H5T_STRING) fail_because("the attribute \"" + name + "\" is not text");
  const auto check_length = [&](std::size_t length) {
    if (length > 1 << 20) refuse("more than 1 MiB of text in the attribute \"" + name + '"');
    spend(0, length);
  };
  std::vector<std::string> values(count);
  // h5py writes this form when a person edits an attribute.
  if (H5Tis_variable_str(*type) > 0) {
    std::vector<char*> list(count);
    check(H5Aread(*attribute, *type, list.data()), name);
    for (std::size_t k = 0; k < count; ++k) {
      if (list[k] != nullptr) values[k] = list[k];
      H5free_memory(list[k]);
    }
    for (const std::string& value : values) check_length(value.size());
  } else {
    check_length(count * size);
    std::vector<char> letters(count * size);
    check(H5Aread(*attribute, *type, letters.data()), name);
    for (std::size_t k = 0; k < count; ++k) {
      values[k].assign(&letters[k * size], strnlen(&letters[k * size], size));
    }
  }
  return values;
}

std::string Node::text(const std::string& name) const {
  const std::vector<std::string> values = texts(name);
  if (values.size() > 1) fail_because("the attribute \"" + name + "\" is a list");
  return values.front();
}

}  // namespace gnomon::detail::hdf5
