#include <gnomon/field/detail/adapting.hpp>
#include <gnomon/field/detail/halo.hpp>

namespace gnomon::detail {
namespace {

thread_local const Adapting* current = nullptr;

}  // namespace

Adapting::Adapting() : m_outer(current) { current = this; }

Adapting::Adapting(Quietly) : Adapting() {
  m_is_for_launch = m_outer == nullptr || m_outer->m_is_for_launch;
}

Adapting::Adapting(int cells) : Adapting() {
  if (m_outer == nullptr) return;
  m_visitors = m_outer->m_visitors;
  m_above = m_outer->m_above;
  m_cells = cells;
  m_listens = m_outer->m_listens;
  m_is_for_launch = m_outer->m_is_for_launch;
}

Adapting::~Adapting() { current = m_outer; }

bool Adapting::is_under_way() { return current != nullptr; }

bool Adapting::is_for_launch() { return current != nullptr && current->m_is_for_launch; }

const Adapting* Adapting::listener() {
  return current != nullptr && current->m_listens ? current : nullptr;
}

Reach Adapting::reach() const {
  Reach reach = m_above;
  if (m_cells == 0) return reach;
  reach.across = "kernel";
  reach.leaves_column = true;
  reach.is_unknown = reach.is_unknown || m_cells == any_distance;
  for (int d = 0; d < 3; ++d) {
    reach.below[d] += std::max(m_cells, 0);
    reach.above[d] += std::max(m_cells, 0);
  }
  return reach;
}

template <class T>
const InputVisitor<T>& Adapting::visitor() const {
  const InputVisitor<T>* const visit = std::get<const InputVisitor<T>*>(m_visitors);
  if (visit == nullptr) {
    fail("kernel: an argument is in ", precision_name<T>, ", but the kernel's space is not. ",
         "Convert it with change_precision.");
  }
  return *visit;
}

template <class T>
bool note_adapted(const FieldPart<T>& field) {
  if (const Adapting* const listener = Adapting::listener()) {
    listener->visitor<T>()(field, listener->reach());
  }
  if (current == nullptr && field.storage.halo() != nullptr)
    field.storage.halo()->is_exposed = true;
  return current != nullptr;
}

template const InputVisitor<float>& Adapting::visitor() const;
template const InputVisitor<double>& Adapting::visitor() const;
template bool note_adapted(const FieldPart<float>&);
template bool note_adapted(const FieldPart<double>&);

}  // namespace gnomon::detail
