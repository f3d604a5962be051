//! The recipe in an `Agent`: shared by its clones, and open to reflection.

use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::structs::StructInfo;
use bevy_reflect::utility::NonGenericTypeInfoCell;
use bevy_reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectCloneError,
    ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef, TypeInfo, TypePath, TypeRegistration,
    TypeRegistry, Typed,
};

use super::form::Form;
use super::recipe::Recipe;

/// Each tick reads every `Agent`, so this is one pointer. Bevy cannot reflect through an `Arc`, so the traits below
/// hand each call to a [`Form`], which is made when it is first asked for.
#[derive(TypePath, Clone, Debug, Default)]
#[type_path = "bevy_arbory"]
pub(crate) struct Setup(Arc<Shared>);

#[derive(Clone, Debug, Default)]
struct Shared {
    recipe: Recipe,
    form: OnceLock<Form>,
    /// Whether the form has been lent to be changed since it last agreed with the recipe.
    is_lent: bool,
}

impl Setup {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The recipe, with what was changed through reflection.
    pub fn edit(&mut self) -> &mut Recipe {
        self.take_edit();
        let shared = Arc::make_mut(&mut self.0);
        shared.form.take();
        &mut shared.recipe
    }

    /// Brings a change that was made through reflection into the recipe, and gives the recipe that it replaced.
    #[inline]
    pub fn take_edit(&mut self) -> Option<Recipe> {
        if !self.0.is_lent {
            return None;
        }
        let Shared { recipe, form, is_lent } = Arc::make_mut(&mut self.0);
        *is_lent = false;
        let form = form.get().filter(|&it| *it != Form::from(&*recipe))?;
        Some(std::mem::replace(recipe, form.into()))
    }

    fn form(&self) -> &Form {
        self.0.form.get_or_init(|| Form::from(&self.0.recipe))
    }

    fn form_mut(&mut self) -> &mut Form {
        self.form();
        let shared = Arc::make_mut(&mut self.0);
        shared.is_lent = true;
        shared.form.get_mut().expect("it was just made")
    }
}

impl Deref for Setup {
    type Target = Recipe;

    fn deref(&self) -> &Recipe {
        &self.0.recipe
    }
}

impl MapEntities for Setup {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let mut map = |entity: arbory::Entity| {
            Option::from(entity).map_or(entity, |it| mapper.get_mapped(it).into())
        };
        self.edit().keys.iter_mut().for_each(|(_, value)| value.remap_entities(&mut map));
    }
}

impl Typed for Setup {
    fn type_info() -> &'static TypeInfo {
        static INFO: NonGenericTypeInfoCell = NonGenericTypeInfoCell::new();
        INFO.get_or_set(|| {
            let fields = Form::type_info().as_struct().into_iter().flat_map(StructInfo::iter);
            TypeInfo::Struct(StructInfo::new::<Self>(&Vec::from_iter(fields.cloned())))
        })
    }
}

impl GetTypeRegistration for Setup {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.register_type_data::<ReflectFromReflect, Self>();
        registration.register_type_data::<ReflectDefault, Self>();
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<Form>();
    }
}

impl FromReflect for Setup {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        let recipe = Recipe::from(&Form::from_reflect(value)?);
        Some(Self(Arc::new(Shared { recipe, ..Shared::default() })))
    }
}

impl PartialReflect for Setup {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        self.form_mut().try_apply(value)
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        self.form().reflect_ref()
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        self.form_mut().reflect_mut()
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        Box::new(self.form().clone()).reflect_owned()
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> {
        self.form().reflect_partial_eq(value)
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }
}

impl Reflect for Setup {
    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        *self.form_mut() = value.take::<Self>()?.form().clone();
        Ok(())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }
}
