// The classes that a def's `spawnclass` can name, and how a host adds its own.
#pragma once

#include "diorama/entity.hpp"

#include <functional>
#include <typeindex>

namespace diorama {

/// One class as the level sees it. `Classes::add` fills it in.
struct EntityClass {
    struct Handler {
        /// A letter for the result, then one for each argument: '-' nothing, 'f' float, 's' string,
        /// 'v' vector, 'e' an entity that may not be null, 'E' one that may.
        std::string signature;
        std::function<ScriptValue(Entity&, std::span<const ScriptValue>)> call;
    };

    std::string name;
    std::type_index type = typeid(void);
    std::type_index parent = typeid(void);
    std::uint32_t version = 1;
    std::unique_ptr<Entity> (*construct)() = nullptr;
    /// Each is null unless this very class declares it.
    void (*spawn)(Entity&) = nullptr;
    void (*save)(const Entity&, FieldWriter&) = nullptr;
    void (*restore)(Entity&, const FieldReader&) = nullptr;
    std::map<std::string, Handler, std::less<>> events;
};

/// No part of the API: it may change in any release.
namespace detail {

Entity* find_beside(const Entity& entity, EntityId id);

/// How a C++ type passes to and from scripts.
template <class T, class Stored = T>
struct ScriptType {
    static T from(const Entity& /*self*/, const ScriptValue& value) {
        return static_cast<T>(std::get<Stored>(value));
    }
    static ScriptValue to(const T& value) { return static_cast<Stored>(value); }
};

template <class T>
struct Scripted;
template <>
struct Scripted<void> {
    static constexpr char letter = '-';
};
template <>
struct Scripted<float> : ScriptType<float> {
    static constexpr char letter = 'f';
};
template <>
struct Scripted<bool> : ScriptType<bool, float> {
    static constexpr char letter = 'f';
};
template <>
struct Scripted<std::string> : ScriptType<std::string> {
    static constexpr char letter = 's';
};
template <>
struct Scripted<std::string_view> : ScriptType<std::string_view, std::string> {
    static constexpr char letter = 's';
};
template <>
struct Scripted<Vec3> : ScriptType<Vec3> {
    static constexpr char letter = 'v';
};
template <>
struct Scripted<Entity*> {
    static constexpr char letter = 'E';
    static Entity* from(const Entity& self, const ScriptValue& value) {
        return find_beside(self, std::get<EntityId>(value));
    }
    static ScriptValue to(const Entity* entity) { return entity ? entity->id() : EntityId::none; }
};
template <>
struct Scripted<Entity> {
    static constexpr char letter = 'e';
    static Entity& from(const Entity& self, const ScriptValue& value) {
        return *Scripted<Entity*>::from(self, value);
    }
};

} // namespace detail

/// Gives a class that was just added its script events.
template <class T>
class ClassEvents {
public:
    explicit ClassEvents(EntityClass& added) : class_{added} {}

    /// A method of T, or a lambda that takes a T& first. Arguments and the result may be float,
    /// bool, strings, Vec3 or Entity*; an argument may also be an Entity&, which is never null.
    /// An event of one name has one signature in all classes.
    template <class R, class... A>
    ClassEvents& on(const std::string& name, R (T::*method)(A...)) {
        return add<R, A...>(name, method);
    }
    template <class R, class... A>
    ClassEvents& on(const std::string& name, R (T::*method)(A...) const) {
        return add<R, A...>(name, method);
    }
    template <class R, class... A>
    ClassEvents& on(const std::string& name, R (*function)(T&, A...)) {
        return add<R, A...>(name, function);
    }
    template <class Lambda>
        requires std::is_class_v<Lambda>
    ClassEvents& on(const std::string& name, Lambda lambda) {
        return on(name, +lambda);
    }

private:
    template <class U>
    using Type = detail::Scripted<std::remove_cvref_t<U>>;

    template <class R, class... A, std::size_t... Index>
    static ScriptValue invoke(const auto& function, T& self,
                              [[maybe_unused]] std::span<const ScriptValue> values,
                              std::index_sequence<Index...> /*places*/) {
        if constexpr (std::is_void_v<R>) {
            std::invoke(function, self, Type<A>::from(self, values[Index])...);
            return {};
        } else {
            return Type<R>::to(std::invoke(function, self, Type<A>::from(self, values[Index])...));
        }
    }

    template <class R, class... A>
    ClassEvents& add(const std::string& name, auto function) {
        class_.events[name] = {{Type<R>::letter, Type<A>::letter...},
                               [function](Entity& self, std::span<const ScriptValue> values) {
                                   return invoke<R, A...>(function, static_cast<T&>(self), values,
                                                          std::index_sequence_for<A...>{});
                               }};
        return *this;
    }

    EntityClass& class_;
};

/// The registry, for LevelOptions.
class Classes {
public:
    /// With all that the library has.
    Classes();

    /// `Parent` is the class that T derives from directly, and must be added too. Raise `version`
    /// when the meaning of a saved field changes. A name that is taken now means T.
    template <std::derived_from<Entity> T, class Parent = Entity>
    ClassEvents<T> add(std::string name, std::uint32_t version = 1) {
        constexpr bool is_root = std::same_as<T, Entity>;
        static_assert(is_root || (std::derived_from<T, Parent> && !std::same_as<T, Parent>));
        EntityClass added{std::move(name), typeid(T), is_root ? typeid(void) : typeid(Parent),
                          version};
        added.construct = []() -> std::unique_ptr<Entity> { return std::make_unique<T>(); };
        // The type of a pointer to an inherited member names the class that declares it.
        if constexpr (is_root || !std::same_as<decltype(&T::spawn), decltype(&Parent::spawn)>) {
            added.spawn = [](Entity& self) { static_cast<T&>(self).spawn(); };
        }
        if constexpr (is_root || !std::same_as<decltype(&T::save), decltype(&Parent::save)>) {
            added.save = [](const Entity& self, FieldWriter& out) {
                static_cast<const T&>(self).save(out);
            };
        }
        if constexpr (is_root || !std::same_as<decltype(&T::restore), decltype(&Parent::restore)>) {
            added.restore = [](Entity& self, const FieldReader& in) {
                static_cast<T&>(self).restore(in);
            };
        }
        return ClassEvents<T>{all_.emplace_back(std::move(added))};
    }

    /// In the order of their adding.
    const std::vector<EntityClass>& all() const { return all_; }

private:
    std::vector<EntityClass> all_;
};

} // namespace diorama
